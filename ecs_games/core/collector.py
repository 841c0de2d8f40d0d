"""Spare Python's garbage collector work that is of no use."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def no_collecting() -> Iterator[None]:
    """For making many things that all stay, which the collector would go over again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def for_good() -> Iterator[None]:
    """Around a program's large imports. All that there is by then is never gone over again.

    That also takes the longest pauses out of play.
    """
    with no_collecting():
        yield
        gc.freeze()
