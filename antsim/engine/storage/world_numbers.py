"""The record that holds a world's tick, size, seed, parameters and totals."""

from typing import Any

from antsim.compiler.records import CTYPES, stored_fields
from antsim.engine.lowlevel.records import Numbers
from antsim.engine.parameters import Parameter
from antsim.engine.storage.proxies import Guarded


def make_numbers(declared: dict[str, Parameter], values: dict[str, Any]) -> tuple[Any, Any]:
    """The record of a world's numbers, twice: for rules, which may change totals, and to read."""
    stored = [one for one in declared.values() if one.holds is not object]
    fields = [(one.name, CTYPES[one.holds]) for one in stored]
    build: Any = type(Numbers)
    record = build("world", (Numbers,), {"_fields_": fields})
    plain = record(**{name: values[name] for name in stored_fields(record) if name in values})
    totals = {one.name: one.holds for one in stored if one.is_total}
    for_rules = build("world", (Guarded, record), {"_writable_": totals})
    return for_rules.from_buffer(plain), build("world", (Guarded, record), {}).from_buffer(plain)
