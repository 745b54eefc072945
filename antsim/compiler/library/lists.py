"""Reading and writing the items of lists on the heap. Each number takes one word."""

from antsim.compiler.backend.heap import ITEMS, LENGTH, REMOVALS, WORD_BYTES
from antsim.compiler.library.arithmetic import not_nan
from antsim.compiler.values import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NOTHING,
    PLACE,
    Instance,
    List,
    NotCompilable,
    Packed,
    RecordList,
    Tuple,
    Type,
    Value,
    after,
    constant,
    convert,
    parts,
    provided,
    reuse,
    tuple_of,
)

SIZE_LIMIT = 2**16


def components(kind: Type) -> tuple[Type, ...]:
    """The items of the tuple that holds a type, if one does."""
    if isinstance(kind, Tuple | Packed):
        return kind.inner
    return (INT,) * 4 if isinstance(kind, RecordList) else (FLOAT,) * 2 if kind == PLACE else ()


def size_of(kind: Type) -> int:
    """A list or object inside another takes two words: its address and its descriptor."""
    if isinstance(kind, List | Instance):
        return 2 * WORD_BYTES
    return sum(map(size_of, components(kind))) or WORD_BYTES


def addresses_in(kind: Type) -> int:
    """A bit for each of its words, which is set for the address of a list or object."""
    bits = int(isinstance(kind, List | Instance))
    for component in reversed(components(kind)):
        bits = bits << size_of(component) // WORD_BYTES | addresses_in(component)
    return bits


def descriptor_of(kind: List | Instance) -> int:
    """The size of an item and where its addresses are, for code that knows no types."""
    return (addresses_in(kind.item) * SIZE_LIMIT + size_of(kind.item)) % 2**63


def load(kind: Type, address: str, offset: int) -> Value:
    if not components(kind):
        code = f"load_{'int64' if kind == BOOL else kind.native}({address}, {offset})"
        return Value(f"({code} != 0)" if kind == BOOL else code, kind)
    loaded = []
    for component in components(kind):
        loaded.append(load(component, address, offset))
        offset += size_of(component)
    return Value(tuple_of(loaded).code, kind)


def store(value: Value, address: str, offset: int, is_in_place: bool = False) -> Value:
    """Bails on a nan, whose identity would be lost. In a place, though, nan stands for None."""
    if value.type == FLOAT and not is_in_place:
        value = not_nan(value)
    if isinstance(value.type, List | Instance):
        value = tuple_of([Value(value.code, INT), constant(descriptor_of(value.type))])
    if not components(value.type):
        word = convert(value, INT) if value.type == BOOL else value
        return Value(f"(store_{word.type.native}({word.code}, {address}, {offset}), 0)[1]", NONE)
    stores = []
    for component in parts(Value(value.code, Tuple(components(value.type)))):
        stores.append(store(component, address, offset, value.type == PLACE))
        offset += size_of(component.type)
    return after(tuple_of(stores), constant(None))


def item_type(items: Value) -> Type:
    assert isinstance(items.type, List)
    if items.type.item == NOTHING:
        raise NotCompilable("nothing is ever put into this list")
    return items.type.item


def address_of(items: Value, index: Value) -> tuple[Value, Value]:
    offset = f"{index.code} * {size_of(item_type(items))}"
    return reuse(Value(f"({offset} + load_int64({items.code}, {ITEMS}))", INT))


def length(items: Value) -> Value:
    return Value(f"load_int64({items.code}, {LENGTH})", INT)


def removals(items: Value) -> Value:
    return Value(f"load_int64({items.code}, {REMOVALS})", INT)


def get(items: Value, index: Value) -> Value:
    if getattr(items.type, "item", None) == NOTHING:  # a later pass may know better
        return provided("False", Value("0", NOTHING))
    first, address = address_of(items, index)
    return after(first, load(item_type(items), address.code, 0))


def put(items: Value, index: Value, item: Value) -> Value:
    size = size_of(item_type(items))
    return overwrite(items, Value(f"unfreeze(heap, {items.code}, {size}, {index.code})", INT), item)


def overwrite(items: Value, index: Value, item: Value) -> Value:
    (first, address), (converted, reused) = (
        address_of(items, index),
        reuse(convert(item, item_type(items))),
    )
    return after(tuple_of([converted, first]), store(reused, address.code, 0))


def append(items: Value, item: Value) -> Value:
    if item.type == NOTHING:
        return after(item, constant(None))
    index = Value(f"lengthen(heap, {items.code}, {size_of(item_type(items))})", INT)
    return overwrite(items, index, item)


def keep_only(items: Value, start: Value, stop: Value) -> Value:
    assert isinstance(items.type, List)
    limits = ", ".join(convert(limit, INT).code for limit in (start, stop))
    return Value(f"keep_only({items.code}, {size_of(items.type.item)}, {limits})", NONE)


def as_plain_list(items: Value) -> Value:
    """The list that holds a set, or the pairs of a dict."""
    assert isinstance(items.type, List)
    return Value(items.code, List(items.type.item))
