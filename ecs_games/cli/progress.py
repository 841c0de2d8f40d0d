"""A progress bar for long commands."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def with_progress(work: Iterable[T], label: str, total: int | None) -> Iterable[T]:
    """The same items, with a bar if there is a terminal to show it."""
    if not (total and sys.stderr.isatty()):
        return work
    from rich.console import Console
    from rich.progress import track

    return track(work, label, total, console=Console(stderr=True), transient=True)
