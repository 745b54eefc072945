"""Turns an annotation into the type that it names."""

import contextlib
import sys
from collections.abc import Sequence
from typing import Any


def evaluate(hint: Any, module: str, kinds: Sequence[type]) -> Any:
    """An annotation may be a text, and may name a kind that is defined further down."""
    hint = getattr(hint, "__forward_arg__", hint)
    if isinstance(hint, type):  # its cell may have been run again since
        return {(k.__module__, k.__name__): k for k in kinds}.get(
            (hint.__module__, hint.__name__), hint
        )
    if not isinstance(hint, str):
        return hint
    names = vars(sys.modules.get(module, sys)) | {kind.__name__: kind for kind in kinds}
    with contextlib.suppress(NameError):
        return evaluate(eval(hint, names), module, kinds)
    return object
