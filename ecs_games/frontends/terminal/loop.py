"""Run a console in the terminal, and leave the terminal as it was found, whatever happens."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import blessed
from blessed.keyboard import Keystroke

from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal import ANSWER_SECONDS
from ecs_games.frontends.terminal.char_grid import AnsiWriter
from ecs_games.frontends.terminal.keyboard import character_of, keys_of
from ecs_games.frontends.terminal.layout import FRAME_COLUMNS, FRAME_ROWS, Layout, display_for, lay_out
from ecs_games.shell.console import Console
from ecs_games.shell.screen import Pointer, PointerKind, Screen

_FRAME_SECONDS, _ESCAPE_SECONDS = 1 / 60, 0.015
# The other screen, no cursor, no wrapping, and reports of the mouse and of focus. Not every terminal
# reports a mouse with no button down (1003), so drags (1002) are asked for first.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
_REPORTS = (1002, 1003, 1006, 1004)
_LEAVE = "\x1b[0m\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l"
# Synchronised output: a terminal that has it shows no half-drawn frame, and the others ignore it.
_WHOLE_FRAME = "\x1b[?2026h{}\x1b[?2026l"
# The kitty keyboard protocol, with every key reported as it goes down and comes up, and what it types.
_KITTY_ON, _KITTY_OFF = "\x1b[>27u", "\x1b[<u"
_UNITS_PER_COLUMN, _UNITS_PER_ROW = 10, 20


def is_available() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _pass_on_ctrl_s() -> None:
    """Left alone, a terminal takes Ctrl+S to mean that all output should stop. Leaving cbreak undoes this."""
    if sys.platform != "win32":
        import termios

        input_flags, *others = termios.tcgetattr(sys.stdin)
        termios.tcsetattr(sys.stdin, termios.TCSANOW, [input_flags & ~termios.IXON, *others])


class TerminalLoop:
    def __init__(self, console: Console) -> None:
        self._console = console
        # NO_COLOR asks for no colour. It does not forbid moving the cursor, as blessed would take it to.
        no_color = os.environ.pop("NO_COLOR", "")
        self._terminal = blessed.Terminal()
        if no_color:
            os.environ["NO_COLOR"] = no_color
        self._writer = AnsiWriter(
            self._terminal, 0 if no_color else self._terminal.number_of_colors, sys.stdout.encoding
        )
        self._layout: Layout | None = None
        self._has_releases = False
        self._signal: int | None = None
        console.in_terminal = True
        self._measure()

    def run(self) -> None:
        names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP")
        wanted = [getattr(signal, name) for name in names if hasattr(signal, name)]
        before = {number: signal.signal(number, self._note_signal) for number in wanted}
        try:
            while self._console.pages:
                with self._taken_over():
                    self._play()
                self._answer_signal()
        except Exception:
            if sys.stdout.isatty():
                raise
            # The terminal has been closed. What is still to be written would fail again as Python ends.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self._console.abandon()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _note_signal(self, number: int, _: object) -> None:
        self._signal = number

    def _answer_signal(self) -> None:
        number, self._signal = self._signal, None
        if number is not None and number == getattr(signal, "SIGTSTP", None):
            self._console.lose_focus()
            signal.signal(number, signal.SIG_DFL)
            os.kill(os.getpid(), number)
            signal.signal(number, self._note_signal)
        elif number == signal.SIGINT:
            self._console.quit()
        elif number is not None:
            self._console.abandon()

    @contextmanager
    def _taken_over(self) -> Iterator[None]:
        with ExitStack() as stack:
            stack.enter_context(self._cbreak())
            self._has_releases = self._terminal.get_kitty_keyboard_state(timeout=ANSWER_SECONDS) is not None
            self._console.only_taps = not self._has_releases
            stack.callback(self._send, _KITTY_OFF * self._has_releases + _LEAVE)
            self._send(_ENTER + _KITTY_ON * self._has_releases)
            for mode in _REPORTS:
                # blessed reads only the reports that it has asked for, and its public way of asking gives up
                # on terminals that cannot say which they have, such as tmux.
                self._terminal._dec_mode_set_enabled(mode)
            self._writer.forget()
            yield

    @contextmanager
    def _cbreak(self) -> Iterator[None]:
        mode = ExitStack()
        mode.enter_context(self._terminal.cbreak())
        try:
            _pass_on_ctrl_s()
            yield
        finally:
            # After a hang-up there is no mode left to put back, and termios's error is no OSError.
            with suppress(Exception):
                mode.close()

    def _send(self, text: str) -> None:
        # After a hang-up there is no terminal left to write to.
        with suppress(OSError):
            sys.stdout.write(text)
            sys.stdout.flush()

    def _measure(self) -> tuple[int, int]:
        width, height = max(self._terminal.width, 1), max(self._terminal.height, 1)
        self._console.room = (
            min(max((width - FRAME_COLUMNS) // 2, 1), 500),
            min(max(height - FRAME_ROWS, 1), 500),
        )
        return width, height

    def _lay_out(self, screen: Screen) -> Layout:
        size = self._measure()
        screen = self._console.refit(screen, display_for(screen, *size))
        before = self._layout and (self._layout.grid.width, self._layout.grid.height)
        if before and before != size and screen.scene and screen.scene.view:
            # A resize may have hidden what the player was watching.
            self._console.lose_focus()
        return lay_out(screen, *size, THEMES[self._console.preferences["theme"]])

    def _play(self) -> None:
        console, then = self._console, time.monotonic()
        while console.pages and self._signal is None:
            self._layout = console.draw(self._lay_out)
            if changes := self._writer.changes(self._layout.grid):
                self._send(_WHOLE_FRAME.format(changes))
            while stroke := self._key_before(then + _FRAME_SECONDS):
                self._handle(stroke)
            if self._layout.too_small:
                console.lose_focus()
            now = time.monotonic()
            console.advance(now - then)
            console.cues.clear()
            then = now

    def _key_before(self, deadline: float) -> Keystroke | None:
        try:
            return self._terminal.inkey(max(deadline - time.monotonic(), 0), _ESCAPE_SECONDS)
        except (EOFError, OSError):
            # The terminal has closed, and its signal may not have come yet.
            self._signal = signal.SIGTERM
            return None

    def _handle(self, stroke: Keystroke) -> None:
        console, name = self._console, stroke.name or ""
        if name.startswith("MOUSE_"):
            self._point(stroke, name)
        elif name == "FOCUS_OUT":
            console.lose_focus()
        elif name in ("KEY_CTRL_C", "KEY_CTRL_Z"):
            # Under the kitty protocol these come as keys, and the terminal sends no signal.
            self._signal = signal.SIGINT if name == "KEY_CTRL_C" else getattr(signal, "SIGTSTP", None)
        elif name.startswith("KEY_") or not name:
            keys = keys_of(stroke)
            if not self._has_releases:
                console.tap(*keys)
            elif keys:
                (console.key_up if stroke.released else console.key_down)(keys[-1])
            if not stroke.released and (char := character_of(stroke)):
                console.character(char)

    def _point(self, stroke: Keystroke, name: str) -> None:
        column, row = stroke.mouse_xy
        kind: PointerKind = "press"
        if "SCROLL" in name:
            kind = "scroll"
        elif name.endswith("RELEASED"):
            kind = "release"
        elif name.endswith("MOTION"):
            kind = "drag" if any(button in name for button in ("LEFT", "MIDDLE", "RIGHT")) else "move"
        if self._layout is not None:
            cell, item = self._layout.cell_at(column, row), self._layout.item_at(column, row)
            x, y = column * _UNITS_PER_COLUMN, row * _UNITS_PER_ROW
            secondary = "RIGHT" in name or "DOWN" in name
            spot, nearest = self._layout.spot_at(column, row), self._layout.cell_nearest(column, row)
            pointer = Pointer(kind, x, y, cell, item, secondary, "CTRL" in name, spot, nearest)
            targets = self._layout.targets
            self._console.pointer(pointer._replace(along=targets.along(column, row), middle=targets.middle))
