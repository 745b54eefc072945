"""The few operations that the compiler knows by name. Each says what it does in plain Python."""

import ctypes
import hashlib
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from antsim.compiler.records import Record, record

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

LOG_ENTRIES = 512
MOST_TEXTS = 1_000_000
LONGEST_LABEL = 100  # characters
# Loop rounds that one call may take. A longer call bails, since only Python can be interrupted.
FUEL_PER_CALL = 2_000_000


class Place(NamedTuple):
    """A point on the plane. An attribute of this type remembers a place, and compiles."""

    x: float
    y: float


@record
class Meter(Record):
    """What native code notes as it goes, so that its caller can take over after a bail."""

    fuel: int
    position: int
    logged: int
    line: int  # the mark of the user's line that is running: see `Program.mark_of`
    generator: int  # the address of the state of `random`: see library/twister.py
    arena: int  # the address of the world's `Arena`: see backend/heap.py
    sayings: int  # the address of the ring that holds what agents have said


class Log(Meter):
    """A meter with room for the address, size and old value of each logged store."""

    _fields_ = (("entries", ctypes.c_int64 * (3 * LOG_ENTRIES)),)

    def undo(self) -> None:
        for entry in reversed(range(self.logged)):
            address, size, _ = self.entries[3 * entry : 3 * entry + 3]
            ctypes.memmove(address, ctypes.byref(self.entries, 8 * (3 * entry + 2)), size)
        self.logged = 0


_texts: dict[int, str] = {0: ""}
_codes: dict[str, int] = {"": 0}


def digest_of(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) >> 1 if text else 0


def code_of(text: str) -> int:
    """The number that stands for a text. It is the same in every process."""
    if text not in _codes:
        if len(_codes) > MOST_TEXTS:
            raise ValueError(
                f"Attributes of type `str` can hold {MOST_TEXTS:,} different texts in all. "
                "Declare an attribute that keeps getting new texts as `object`."
            )
        code = digest_of(text)
        _texts[code], _codes[text] = text, code
    return _codes[text]


def has_room_for(text: str) -> bool:
    """Whether a text that need not have a code should get one. Codes are never freed."""
    return text in _codes or (len(text) <= LONGEST_LABEL and len(_codes) < MOST_TEXTS // 2)


def text_of(code: int) -> str:
    return _texts[code]


def record_at(cls: Any, address: int) -> Any:
    """The record at an address, or None at address 0."""
    return cls.from_address(address) if address else None


def records_at(cls: Any, base: int, stride: int, rows: int, count: int) -> list[Any]:
    """Some records of an array. `rows` is the address of `count` 32-bit row numbers."""
    numbers = (ctypes.c_int32 * count).from_address(rows)
    return [record_at(cls, base + row * stride) for row in numbers]


def address_in(pointer: Any, index: int) -> int:
    return int(ctypes.addressof(pointer.contents) + index * ctypes.sizeof(pointer.contents))


def copy_bytes(target: int, source: int, size: int) -> None:
    """Copy memory, without an entry in the undo log."""
    ctypes.memmove(target, source, size)


def multiply_add(a: int, b: int, c: int) -> int:
    """The lowest 63 bits of `a * b + c`. Anywhere else, the engine's ints must not overflow."""
    return (a * b + c) & (2**63 - 1)


def fused(a: float, b: float, c: float) -> float:
    """`a * b + c`. Native code does it in one step, and rounds only once."""
    return a * b + c


def floored(number: float) -> float:
    """`math.floor`, but it stays a float, and nan stays nan."""
    return number // 1


def pick(test: bool, yes: float, no: float) -> float:
    """Choose without a branch, which is faster where the test is hard to predict."""
    return yes if test else no


def eight_at(address: int) -> Any:
    """Eight floats to calculate with at once. See backend/simd.py."""
    raise NotImplementedError("only native code can")


def list_bits(address: int, first: int, bits: int) -> int:
    """For each of eight bits that is set, write `first` plus its position. Give their number.

    There must be room for eight 32-bit numbers at the address.
    """
    raise NotImplementedError("only native code can")


def prefetch(address: int) -> None:
    """Have the processor fetch some memory that will be read soon. Any address is safe."""


def spend(fuel: int) -> None:
    """Use fuel for work that the engine does for a student. Plain Python needs no fuel."""


def begin_call(position: int) -> bool:
    """Note which call comes next and clear the log. False if the fuel may not last for it."""
    return True


def this_meter() -> Meter:
    """The meter of the thread that runs this call."""
    raise NotImplementedError("only native code can")


def allocate_lasting(arena: int, size: int) -> int:
    """The address of so many bytes in an arena. Bails if it is full."""
    raise NotImplementedError("only native code can")


def allocate(heap: int, size: int) -> int:
    """The address of so many bytes that last for this call."""
    raise NotImplementedError("only native code can")


def call_loop(address: int, arguments: tuple[int, ...]) -> int:
    """Call the native loop at an address with six ints. Gives its result, or -1 if it bails."""
    raise NotImplementedError("only native code can")


def read_shared(address: int) -> int:
    """Read an int that another thread wrote, and see all that it wrote before."""
    return ctypes.c_int64.from_address(address).value


def write_shared(address: int, value: int) -> None:
    ctypes.c_int64.from_address(address).value = value


def exchange(address: int, old: int, new: int) -> bool:
    """Replace `old` by `new`, if it is there. In native code only one thread can succeed."""
    if found := read_shared(address) == old:
        write_shared(address, new)
    return found


def nap(microseconds: int) -> None:
    time.sleep(microseconds / 1e6)


def compiled_as(substitute: Callable[..., Any]) -> Callable[[FunctionT], FunctionT]:
    """Compile `substitute` in place of a function that needs Python objects to do the same job."""

    def mark(function: FunctionT) -> FunctionT:
        vars(function)["compiled_as"] = substitute
        return function

    return mark


def translated_by(translate: Callable[..., Any]) -> Callable[[FunctionT], FunctionT]:
    """Have `translate` write each call of an engine function, from the scope and the arguments."""

    def mark(function: FunctionT) -> FunctionT:
        vars(function)["translated_by"] = translate
        return function

    return mark


def unlogged(function: FunctionT) -> FunctionT:
    """Mark a function that writes only scratch memory, which needs no undoing."""
    vars(function)["unlogged"] = True
    return function


def out_of_line(function: FunctionT) -> FunctionT:
    """Mark a large engine function. The others are copied into their callers, which is faster."""
    vars(function)["out_of_line"] = True
    return function


def needs_python(function: FunctionT, reason: str) -> FunctionT:
    """Mark a function that can never compile, with the reason for the report."""
    vars(function)["needs_python"] = reason
    return function
