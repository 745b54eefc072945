"""Reads annotations in the same way on every Python.

From Python 3.14 on, an annotation is evaluated only when it is read. So `def walk(ant: Ant)` runs
even if `Ant` was never imported, and reading its annotations must not fail either.
"""

import inspect
import sys
from collections.abc import Callable
from typing import Any

if sys.version_info >= (3, 14):
    from annotationlib import Format, get_annotations

    def annotations_of(owner: Any) -> dict[str, Any]:
        """Those of a class or function. If one cannot be evaluated, all are given as text."""
        try:
            return get_annotations(owner)
        except Exception:
            return get_annotations(owner, format=Format.STRING)

    def signature_of(function: Callable[..., Any], **options: Any) -> inspect.Signature:
        return inspect.signature(function, annotation_format=Format.FORWARDREF, **options)

else:
    annotations_of = inspect.get_annotations
    signature_of = inspect.signature


def is_annotation_machinery(name: str) -> bool:
    """Whether Python adds this name to a class or module to evaluate its annotations later."""
    return name.startswith(("__annotate", "__annotations_cache", "__conditional_annotations"))
