"""Reading and writing the fields of records.

Beside ctypes' `_fields_`, a record's class may declare two things for the compiler. `_writable_`
holds the names that a student's code may assign. `_variants_` lists the classes that such a record
may really have, and a member compiles only if it is the same in all of them.
"""

import ctypes
import inspect
from functools import partial
from types import FunctionType
from typing import Any

from antsim.compiler import dynamic
from antsim.compiler.annotations import annotations_of
from antsim.compiler.assumptions import MISSING
from antsim.compiler.frontend.scope import Scope
from antsim.compiler.library import built_ins
from antsim.compiler.library.arithmetic import is_whole
from antsim.compiler.primitives import Place
from antsim.compiler.records import Record, element_of, stored_fields
from antsim.compiler.values import (
    BOOL,
    FLOAT,
    INT,
    INT_OR_FLOAT,
    NONE,
    PLACE,
    TEXT,
    BoundMethod,
    Instance,
    NotCompilable,
    Pointer,
    Struct,
    Tuple,
    Type,
    Value,
    after,
    choose,
    constant,
    convert,
    for_each_type,
    not_none,
    packed,
    parts,
    place_of_floats,
    provided,
    reuse,
    truth,
    tuple_of,
)

ACCESS: dict[Any, tuple[str, Type]] = {
    ctypes.c_bool: ("byte", BOOL),
    ctypes.c_uint8: ("byte", INT),
    ctypes.c_int32: ("int32", INT),
    ctypes.c_int64: ("int64", INT),
    ctypes.c_float: ("float32", FLOAT),
    ctypes.c_double: ("float64", FLOAT),
}
TAGS: dict[Type, int] = {
    NONE: dynamic.NONE,
    BOOL: dynamic.BOOL,
    INT: dynamic.INT,
    TEXT: dynamic.TEXT,
}
ZERO = constant(0)


def access(ctype: Any) -> tuple[str, Type]:
    return ACCESS.get(ctype) or ("int64", Pointer(ctype))


def load(ctype: Any, address: str, offset: str) -> Value:
    if issubclass(ctype, Record):
        return Value(f"({address} + {offset})", Struct(ctype))
    name, kind = access(ctype)
    code = f"load_{name}({address}, {offset})"
    return Value(f"({code} != 0)" if kind == BOOL else code, kind)


def store(scope: Scope, ctype: Any, address: str, offset: str, value: Value) -> str:
    name, kind = access(ctype)
    code = storable(value, kind)
    if scope.logged:
        return f"logged_store_{name}(meter, {code}, {address}, {offset})"
    return f"store_{name}({code}, {address}, {offset})"


def storable(value: Value, kind: Type) -> str:
    """Bail unless the field holds the value exactly. Plain Python then explains the error."""
    value = not_none(value)
    if kind not in (BOOL, INT):
        return convert(value, kind).code
    exact = convert(value, INT) if is_whole(value) else None
    number = exact or Value(f"whole({convert(value, FLOAT).code})", INT)
    if kind == INT or value.type == BOOL:
        return number.code
    first, again = reuse(number)
    return f"(require(0 <= {first.code} <= 1), {again.code})[1]"


def element(pointer: Pointer, index: Value) -> tuple[Any, str]:
    """The C type and the offset of an array's element."""
    ctype, size = element_of(pointer.ctype)
    return ctype, f"{convert(index, INT).code} * {size}"


def address(scope: Scope, record: Value) -> str:
    return record.code if scope.trusted else f"present({record.code})"


def member(scope: Scope, cls: Any, name: str) -> Any:
    """The field, property, method or constant that a record's class has under this name."""
    found = inspect.getattr_static(cls, name, MISSING)
    if name.startswith("_") and name != "__init__" and not isinstance(found, dynamic.Dynamic):
        if scope.trusted:
            return found
        if not declared_nearby(scope, cls, name):
            raise NotCompilable(f"`{name}` is private")
    for variant in getattr(cls, "_variants_", [cls]):
        if inspect.getattr_static(variant, name, MISSING) is not found:
            raise NotCompilable(f"`{name}` is not the same for every `{cls.__name__}`")
        if name not in stored_fields(cls):  # a later cell may change the class
            scope.program.assumptions.attribute(variant, name)
    if found is MISSING:
        raise NotCompilable(f"`{cls.__name__}` has no `{name}`")
    return found


def declared_nearby(scope: Scope, cls: type, name: str) -> bool:
    """Whether a private name is declared in the package of the function that uses it."""
    home = package_of(str(scope.function.__globals__.get("__name__")))
    bases = [base for base in cls.__mro__ if package_of(base.__module__) == home]
    return any(name in vars(base) or name in annotations_of(base) for base in bases)


def package_of(module: str) -> str:
    return module.rpartition(".")[0] or module


def read_field(scope: Scope, record: Value, cls: Any, name: str) -> Value:
    found = member(scope, cls, name)
    checked = Value(address(scope, record), record.type)
    if isinstance(found, dynamic.Dynamic):
        return read_dynamic(scope, checked, cls, found)
    if isinstance(found, property):
        return scope.program.call(scope, found.fget, [checked], {})
    if ctype := stored_fields(cls).get(name):
        return load(ctype, checked.code, str(found.offset))
    if isinstance(found, FunctionType):
        return packed(BoundMethod, [checked], found)
    if isinstance(found, staticmethod):
        return after(checked, constant(found.__func__))
    if hasattr(found, "__get__"):
        raise NotCompilable(f"`{name}` needs plain Python")
    return after(checked, scope.attribute(cls, name))


def inherited(scope: Scope, record: Value, below: Any, name: str) -> Value:
    """`super().name`, in a method of the class `below`."""
    if not (isinstance(record.type, Struct | Instance) and issubclass(record.type.cls, below)):
        raise NotCompilable("this `super()` needs plain Python")
    cls = record.type.cls
    if reason := getattr(member(scope, cls, name), "needs_python", ""):
        raise NotCompilable(reason)  # an agent that is only seen cannot act this way either
    found = set()
    for variant in getattr(cls, "_variants_", [cls]):
        scope.assumptions.attribute(super(below, variant), name)
        bases = variant.__mro__[variant.__mro__.index(below) + 1 :]
        found.add(next((id(vars(base)[name]) for base in bases if name in vars(base)), None))
    function = getattr(super(below, cls), name, None)
    is_the_same = found == {id(function)}
    if function is object.__init__:
        function = built_ins.initialise_object
    if not (is_the_same and isinstance(function, FunctionType)):
        raise NotCompilable(f"`super().{name}` needs plain Python")
    return packed(BoundMethod, [Value(address(scope, record), record.type)], function)


def write_field(scope: Scope, record: Value, cls: Any, name: str, value: Value) -> str:
    found = member(scope, cls, name)
    if not scope.trusted and name not in cls._writable_:
        raise NotCompilable(f"`{name}` cannot be assigned here")
    checked = Value(address(scope, record), record.type)
    if isinstance(found, dynamic.Dynamic):
        return for_each_type(partial(write_dynamic, scope, cls, found), checked, value).code
    if isinstance(found, property):
        put = found.fset
        return for_each_type(
            lambda *args: scope.program.call(scope, put, [*args], {}), checked, value
        ).code
    return store(scope, stored_fields(cls)[name], checked.code, str(found.offset), value)


def read_dynamic(scope: Scope, record: Value, cls: Any, attribute: dynamic.Dynamic) -> Value:
    """A union of the types that the attribute is known to take. Any other tag bails."""
    name, feedback = attribute.name, attribute.feedback
    scope.program.feedback.setdefault(feedback, feedback.tags)
    tags = sorted(tag for tag in feedback.tags if isinstance(tag, int))
    if not tags:
        raise NotCompilable(f"`{name}` has had no value yet")
    first, again = reuse(record)
    tag_at, int_at, float_at = (
        f"{again.code}, {getattr(cls, slot).offset}" for slot, _ in dynamic.slots_of(name)
    )
    values = {
        dynamic.NONE: constant(None),
        dynamic.BOOL: Value(f"(load_int64({int_at}) != 0)", BOOL),
        dynamic.INT: Value(f"load_int64({int_at})", INT),
        dynamic.FLOAT: Value(f"load_float64({float_at})", FLOAT),
        dynamic.TEXT: Value(f"load_int64({int_at})", TEXT),
        dynamic.PLACE: Value(f"(load_float64({float_at}), load_float64({int_at}))", PLACE),
    }
    if dynamic.OBJECT in tags:
        values[dynamic.OBJECT] = scope.program.call(scope, attribute.objects.fget, [again], {})
    *others, last = tags
    result = provided(f"load_byte({tag_at}) == {last}", values[last])
    for tag in others:
        result = choose(Value(f"(load_byte({tag_at}) == {tag})", BOOL), values[tag], result)
    return after(first, result)


def write_dynamic(
    scope: Scope, cls: Any, attribute: dynamic.Dynamic, record: Value, value: Value
) -> Value:
    """Store the same bytes as `dynamic.encoded` gives."""
    if isinstance(value.type, Tuple) and value.type.cls is Place:
        value = place_of_floats(*parts(value))
    feedback, kind = attribute.feedback, value.type
    scope.program.feedback.setdefault(feedback, feedback.tags)
    (record_first, record), (first, value) = reuse(record), reuse(value)
    offsets = [str(getattr(cls, slot).offset) for slot, _ in dynamic.slots_of(attribute.name)]

    def stores(tag: int, whole: Value = ZERO, fraction: Value = ZERO) -> Value:
        feedback.note(tag)
        middle = ctypes.c_double if tag == dynamic.PLACE else ctypes.c_int64
        parts = (ctypes.c_uint8, constant(tag)), (middle, whole), (ctypes.c_double, fraction)
        codes = (
            store(scope, ctype, record.code, offset, part)
            for offset, (ctype, part) in zip(offsets, parts, strict=True)
        )
        return Value(f"({', '.join(codes)}, 0)[3]", NONE)

    if kind == PLACE:
        x, y = (Value(f"{value.code}[{axis}]", FLOAT) for axis in (0, 1))
        result = choose(truth(value), stores(dynamic.PLACE, y, x), stores(dynamic.NONE))
    elif kind == FLOAT:
        result = stores(dynamic.FLOAT, fraction=value)
    elif kind == INT_OR_FLOAT:  # only a fraction is surely a float
        result = provided(f"{value.code} % 1 != 0", stores(dynamic.FLOAT, fraction=value))
    elif kind in TAGS:
        result = stores(TAGS[kind], value if kind == BOOL else Value(value.code, INT))
    else:
        kept = scope.program.call(scope, attribute.objects.fset, [record, value], {})
        result = after(stores(dynamic.OBJECT), kept)
        if isinstance(kind, Struct):
            result = choose(truth(value), result, stores(dynamic.NONE))
    return after(tuple_of([record_first, first]), result)
