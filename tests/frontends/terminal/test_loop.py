"""The real command, on a pseudo-terminal, as a terminal emulator sees it."""

import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest

from ecs_games import load_game
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal.layout import lay_out
from ecs_games.loading.finding import shipped_games
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame

termios = pytest.importorskip("termios", reason="there are no pseudo-terminals here")
fcntl = pytest.importorskip("fcntl")

UP, RIGHT, ESCAPE = "\x1b[A", "\x1b[C", "\x1b"
COMMAND = [sys.executable, "-m", "ecs_games"]
GUARD_SECONDS = 0.5
"""A menu that has opened by itself ignores presses for this long."""


class Terminal:
    def __init__(self, command, size=(80, 24), kitty=False, **variables):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.stream, self.raw, self.kitty = pyte.ByteStream(self.screen), b"", kitty
        self.resize(*size)
        self.before = termios.tcgetattr(self.slave)
        unwanted = ("DISPLAY", "COLORTERM", "NO_COLOR", "COLUMNS", "LINES", "ARCADE_HEADLESS")
        environment = {key: value for key, value in os.environ.items() if key not in unwanted}
        self.process = subprocess.Popen(
            command,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            env=environment | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | variables,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def resize(self, columns, rows):
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.screen.resize(rows, columns)

    def type(self, text):
        os.write(self.master, text.encode())

    def read(self):
        while select.select([self.master], [], [], 20 if self.is_mid_frame else 0.01)[0]:
            data = os.read(self.master, 65536)
            self.raw += data
            self.type("\x1b[?0u" * (self.kitty and b"\x1b[?u" in data) + "\x1b[1;1R" * data.count(b"\x1b[6n"))
            self.stream.feed(re.sub(rb"\x1b\[[<>?]\d*[uq]|\x1bP.*?\x1b\\", b"", data))
            if len(data) < 4000 and not self.is_mid_frame:
                break

    @property
    def is_mid_frame(self):
        return self.raw.rfind(b"\x1b[?2026h") > self.raw.rfind(b"\x1b[?2026l")

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, wanted):
        deadline = time.monotonic() + 20
        while not (wanted() if callable(wanted) else re.search(wanted, self.text)):
            assert time.monotonic() < deadline, f"{wanted} never came:\n{self.text}"
            self.read()

    def wait_for_menu(self):
        """Go on reading, since the game's clock stops while its output is not taken. Leave time to spare."""
        end = time.monotonic() + 3 * GUARD_SECONDS
        self.until(lambda: time.monotonic() > end)

    def finish(self):
        self.until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    @property
    def restored(self):
        last = {mode: re.findall(rb"\x1b\[\?%d([hl])" % mode, self.raw)[-1] for mode in (25, 1049, 1002, 1003)}
        kitty_off = self.raw.count(b"\x1b[>27u") == self.raw.count(b"\x1b[<u")
        echoes = termios.tcgetattr(self.slave)[3] == self.before[3]
        return last == {25: b"h", 1049: b"l", 1002: b"l", 1003: b"l"} and kitty_off and echoes


@pytest.fixture
def terminal():
    opened = []

    def terminal(*arguments, command=COMMAND, **options):
        opened.append(Terminal([*command, *map(str, arguments)], **options))
        return opened[-1]

    yield terminal
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.master), os.close(each.slave)


@pytest.mark.skipif(sys.platform == "darwin", reason="there is always a display here")
@pytest.mark.slow
def test_with_no_display_the_menu_comes_in_the_terminal_and_leads_to_a_game(terminal):
    tty = terminal()
    tty.until("Sokoban")
    assert tty.raw.startswith(b"Using the terminal, because no window can open (there is no display).\r\n")
    tty.type(UP * 7 + RIGHT + "\r")
    tty.until("First Push")
    tty.type("\r")
    tty.until("PUSHES 0")
    tty.type(RIGHT * 2)
    tty.until("LEVEL 2")


@pytest.mark.slow_except("exception-True")
@pytest.mark.parametrize("kitty", [False, True])
@pytest.mark.parametrize("way", ["key", "ctrl-c", "sigterm", "exception"])
def test_it_is_restored_on_every_way_out(terminal, way, kitty):
    broken = (
        "from ecs_games.shell.console import Console as C; C.tap = C.key_down = None; import ecs_games.__main__"
    )
    command = [sys.executable, "-c", broken] if way == "exception" else COMMAND
    tty = terminal("play", "snake", "--terminal", kitty=kitty, command=command)
    tty.until("READY")
    assert not tty.restored
    if way == "sigterm":
        tty.process.send_signal(signal.SIGTERM)
    else:
        tty.type(
            ("\x1b[99;5u" if kitty else "\x03") if way == "ctrl-c" else "\x1b[112u\x1b[113u" if kitty else "pq"
        )
    assert (tty.finish(), tty.restored, b"Traceback" in tty.raw) == (way == "exception", True, False)


@pytest.mark.slow
@pytest.mark.parametrize("errors_go", ["2>errors", ""])
def test_closing_the_terminal_prints_no_error_and_keeps_unsaved_work(terminal, write, errors_go):
    write("errors", "")
    arguments = ("edit", write("m.txt", "#####\n#P.G#\n#####\n"), "--game", "pacman", "--terminal")
    tty = terminal(*arguments, command=["sh", "-c", f'exec "$@" {errors_go}', "sh", *COMMAND])
    tty.until("m.txt")
    tty.type("\x7f")
    tty.until("not saved")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), tty.master)
    assert tty.process.wait(20) == 0
    [kept] = Path("home").absolute().rglob("m.txt")
    assert Path("errors").read_text() == f"warning: your unsaved level is kept as {kept}\n" * bool(errors_go)
    assert kept.read_text().startswith(" ####")


@pytest.mark.slow
def test_the_menu_shows_that_it_goes_on_in_a_small_terminal(terminal):
    terminal("--terminal", size=(80, 16)).until(r"(?s)Pac-Man.*Crossing.*▼")


@pytest.mark.slow
def test_the_mouse_hovers_right_clicks_and_drags(terminal, console, write):
    game = """
        clock = "turn"
        levels = "abb\\n"
        legend = { a = "apple", b = "box" }
        kinds = { apple.look = "apple red", box.look = "box blue" }
        hud = ["Over: {pointer.x}", "score"]
        rules = [
          { click = "box", button = "right", do = "score +1" },
          { drag = "apple", match = "self | other", into = "other | self", do = "score +10" },
        ]
        """
    tty = terminal("play", write("row/game.toml", game), "--terminal")
    tty.until("OVER -1")
    console.open(game_page(console, WatchedGame("row/game.toml")))
    laid = lay_out(console.screen(), 80, 24, THEMES["dark"])
    places = {laid.cell_at(column, row): f"{column + 1};{row + 1}" for column in range(80) for row in range(24)}

    def mouse(button, x, down=True):
        tty.type(f"\x1b[<{button};{places[x, 0]}{'M' if down else 'm'}")

    mouse(35, 2)
    tty.until("OVER 2")
    for button in (2, 16):
        mouse(button, 1), mouse(button, 1, down=False)
    mouse(0, 0), mouse(32, 1)
    tty.until("OVER 1 +SCORE 12")


DOWN, LEFT = "\x1b[B", "\x1b[D"
# Some keys, and what only they can bring about.
PLAYS = {
    "pacman": (LEFT, "█> "),
    "snake": (UP, "••"),
    "tetris": ("  ", r"(?s)SCORE[^\n]*\n +[1-9]"),
    "pocket": ("  ", r"(?s)SCORE[^\n]*\n +[1-9]"),
    "life": ("n", "GENERATION 1"),
    "sokoban": (RIGHT, "PUSHES 1"),
    "crossing": (LEFT, "Fr( ,){8}│"),
    "invaders": (" ", r"\| "),
    "breakout": (" ", "SCORE [1-9]"),
    "asteroids": (" ", "●"),
    "dungeon": ("\r" + (UP + RIGHT + DOWN + LEFT) * 2, r"(?s)\A(?!.*crown).*@"),
    "caverns": (RIGHT, r"(?s)\A(?!.*READY).*@"),
    "2048": ((LEFT + DOWN + RIGHT + UP) * 3, "SCORE [1-9]"),
    "mines": ("  ", r"│.* [1-8]"),
    "four": ("  ", "GOLD to play"),
    "gems": (RIGHT, "> *[■▲▼◆●x] *<"),
}


@pytest.mark.slow_except("pacman")
@pytest.mark.parametrize("name", shipped_games())
def test_every_game_plays_in_80_by_24(terminal, name):
    tty, (keys, result) = terminal("play", name, "--seed", 1, "--terminal", NO_COLOR="1"), PLAYS[name]
    tty.until(r"(?s)┘.*Esc menu")
    assert not re.search(result, tty.text)
    tty.type(keys)
    tty.until(result)


@pytest.mark.slow
def test_a_whole_maze_can_be_edited_and_tried_in_80_by_24(terminal, write):
    maze = write("m.txt", load_game("pacman").levels[0].text)
    before = maze.read_text().split("\n")
    tty = terminal("edit", maze, "--game", "pacman", "--terminal")
    tty.until("No problems")
    tty.type(DOWN * 29 + RIGHT + " ")
    tty.until("1,29")
    tty.type("s")
    tty.until(lambda: maze.read_text().split("\n") != before)
    assert maze.read_text().split("\n")[-3][:3] == "##."
    tty.type("\r")
    tty.until("READY")


@pytest.mark.slow
def test_ctrl_z_and_fg(terminal):
    tty = terminal(command=["bash", "--norc", "--noediting", "-i"], PS1="ready$ ")
    tty.type(f"'{sys.executable}' -m ecs_games play sokoban --terminal\n")
    tty.until("MOVES 0")
    tty.type("\x1a")
    tty.until("Stopped")
    assert tty.restored
    tty.type("fg\n")
    tty.until(lambda: not tty.restored and "Stopped" not in tty.text)
    tty.type(UP)
    tty.until("MOVES 1")
    tty.type("\x03")
    tty.until(lambda: tty.restored)


@pytest.mark.slow
def test_only_changed_cells_are_sent(terminal):
    tty = terminal("play", "sokoban", "--terminal")
    tty.until("Esc menu")
    first = len(tty.raw)
    tty.type(UP)
    tty.until("MOVES 1")
    assert len(tty.raw) - first < min(300, first / 5)


@pytest.mark.slow
def test_the_clock_runs_without_keys_and_a_resize_only_pauses_the_snake(terminal):
    tty = terminal("play", "snake", "--index", 7, "--terminal", size=(60, 20))
    tty.until("READY")
    assert re.search("└─{58}┘", tty.text)
    tty.type(RIGHT)
    tty.until(lambda: "READY" not in tty.text)
    first = tty.text
    tty.until(lambda: tty.text != first)
    tty.resize(44, 14)
    tty.until("Paused")
    tty.resize(44, 11)
    tty.until(r"(?s)terminal of.*44x12")
    tty.resize(90, 30)
    tty.until("Paused")
    tty.wait_for_menu()
    tty.type("p")
    tty.until(lambda: "Paused" not in tty.text and " :" in tty.text)
    assert "Game over" not in tty.text


@pytest.mark.slow
def test_with_the_kitty_protocol_a_key_is_held_until_it_is_let_go(terminal, write):
    game = 'levels = "@\\n"\nsize = [30, 1]\nlegend."@" = "a"\nkinds.a = { player = true, look = "face" }\n'
    write("g/game.toml", game + 'rules = [{ who = "a", moves = true, do = "score +1" }]')
    tty = terminal("play", "g", "--terminal", "--record", "r.json", kitty=True)
    tty.until("READY")
    tty.type("\x1b[1;1:1C")
    tty.until(r"SCORE [3-9]")
    tty.type("\x1b[1;1:3C\x1b[97;1:1u")
    tty.until(r"│:\)")
    tty.type("\x1b[99;5u")
    tty.finish()
    assert re.search(r'"0:\+right \d+:-right \d+:\+left"', Path("r.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variables", "colors"),
    [
        ({"NO_COLOR": "1"}, set()),
        ({"TERM": "xterm"}, {"3"}),
        ({}, {"38;5"}),
        ({"COLORTERM": "truecolor"}, {"38;2"}),
    ],
)
def test_colour_follows_the_terminal(terminal, variables, colors):
    tty = terminal("play", "sokoban", "--terminal", **variables)
    tty.until("Esc menu")
    assert set(re.findall(r"\x1b\[0;(38;[25]|3(?=[0-7];))", tty.raw.decode())) == colors


@pytest.mark.slow
def test_control_characters_in_a_title_or_a_name_are_never_sent(terminal, write):
    write("home/preferences.json", r'{"version": 1, "name": "\u001b]0;x\u0007"}')
    level = write(
        "l.txt", '+++\ntitle = "\\u001b]0;owned\\u0007\\u009b"\n+++\n' + "#" * 30 + "\n#o>* #\n######"
    )
    tty = terminal("play", "snake", "--level", level, "--terminal")
    tty.until("owned")
    tty.type(RIGHT)
    tty.until("High scores")
    tty.wait_for_menu()
    tty.type(RIGHT * 2 + "\r")
    tty.until(r"(?s)High scores.*\?\]0;x\?")
    assert not re.search("\x1b\\]0|\x07|\x9b", tty.raw.decode())


@pytest.mark.slow
def test_a_long_run_shows_its_progress(terminal):
    tty = terminal("run", "sokoban", "--ticks", 120, "--gif", "a.gif")
    assert (tty.finish(), b"Playing" in tty.raw, b"Drawing" in tty.raw) == (0, True, True)


@pytest.mark.slow
def test_the_mouse_draws_and_losing_focus_pauses(terminal):
    tty = terminal("play", "life", "--index", 2, "--terminal")
    tty.until("POPULATION 0")
    tty.type("\x1b[<0;20;10M\x1b[<32;24;10M\x1b[<0;24;10m")
    tty.until("POPULATION 3")
    assert tty.screen.display[9].index("██████") == 19
    tty = terminal("play", "snake", "--index", 2, "--terminal", size=(100, 40))
    tty.until("READY")
    tty.type(RIGHT + "\x1b[O")
    tty.until("Paused")


def test_ctrl_s_saves_in_the_editor_and_does_not_stop_the_output(terminal, write):
    maze = write("m.txt", "#####\n#P.G#\n#####\n")
    tty = terminal("edit", maze, "--game", "pacman", "--terminal")
    tty.until("m.txt")
    tty.type("\x7f\x13")
    tty.until("Saved")
    tty.type("q")
    assert (tty.finish(), maze.read_text()[:5]) == (0, " ####")
    assert termios.tcgetattr(tty.slave)[0] == tty.before[0]
