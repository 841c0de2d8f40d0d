"""Keep Python's garbage collector from doing needless work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """For making many objects that all stay in use, which the collector would scan again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def gc_frozen() -> Iterator[None]:
    """Put this round a program's large imports. The objects that exist by then are never scanned again.

    That also takes the longest pauses out of play.
    """
    with gc_paused():
        yield
        gc.freeze()
