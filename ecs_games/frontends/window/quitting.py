"""Every way of being told to quit closes the window as its own button does, so that nothing is lost."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module

import pyglet

_POLL_SECONDS = 0.05


@cache
def close_windows_on_cmd_q() -> None:
    """Left alone, macOS ends the process on the spot, from the menu, the Dock or Cmd+Q."""
    if pyglet.compat_platform != "darwin":
        return

    def applicationShouldTerminate_(delegate: object, application: object) -> int:  # noqa: N802
        for window in list(pyglet.app.windows):
            window.dispatch_event("on_close")
        return int(not pyglet.app.windows)

    # The delegate is private to pyglet, and a game is still worth playing if that changes.
    with suppress(AttributeError):
        delegate = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
        delegate.method("Q@")(applicationShouldTerminate_)


@contextmanager
def answering_signals(answer: Callable[[int], None]) -> Iterator[None]:
    """Between frames, so never in the middle of a tick or a save."""
    waiting: list[int] = []

    def note(number: int, _: object) -> None:
        if waiting and number != getattr(signal, "SIGHUP", None):
            # No frame has come since the last one, so the game is stuck.
            raise KeyboardInterrupt
        waiting.append(number)

    def poll(_: float) -> None:
        while waiting:
            answer(waiting.pop())

    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # What is ignored stays so, as under nohup.
    heard = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, note) for number in heard}
    pyglet.clock.schedule_interval(poll, _POLL_SECONDS)
    try:
        yield
    finally:
        pyglet.clock.unschedule(poll)
        for number, handler in before.items():
            signal.signal(number, handler)
