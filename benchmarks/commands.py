"""Whole commands, each run as a new program from its first import on."""

import compileall
import os
import resource
import subprocess
import sys

from measuring import NotRunError, Work
from ours import SCRATCH, level_file

import ecs_games

_COMMAND = "from ecs_games.cli import main; main()"
_BARE = "import arcade; w = arcade.Window(1100, 760, antialiasing=False); w.on_draw = w.clear; arcade.run()"
# The hook imports nothing early, so the program loads arcade in its own way and time.
_STOP_AT_FIRST_FLIP = """
import os, sys
def stop(window):
    window.ctx.finish()
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)
class Hook:
    def find_spec(name, *_):
        if window := getattr(sys.modules.get("arcade.application"), "Window", None):
            window.flip = stop
sys.meta_path.insert(0, Hook)
"""


def _run(program: str, *arguments: str) -> tuple[float, str]:
    """Its CPU time, and what it printed."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    home = os.environ | {"ECS_GAMES_HOME": SCRATCH.name}
    command = [sys.executable, "-c", program, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, env=home, check=False)
    if done.returncode:
        raise NotRunError(done.stderr.strip().rpartition("\n")[2])
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done.stdout


def _compile() -> None:
    """An install does this, and a checkout may not have."""
    compileall.compile_dir(ecs_games.__path__[0], quiet=1)


def _first_frame(game: str) -> tuple[float, str]:
    return _run(_STOP_AT_FIRST_FLIP + _COMMAND, "play", game) if game else _run(_STOP_AT_FIRST_FLIP + _BARE)


def launch(game: str = "") -> Work:
    """With no game, it is an empty arcade window."""
    _compile()
    return lambda: _first_frame(game)[0]


def memory_at_launch(game: str = "") -> Work:
    _compile()
    return lambda: int(_first_frame(game)[1]) * 1024


def check(*options: str) -> Work:
    """The file's suffix does not say which game it is for."""
    _compile()
    pictures = ["\n".join(level.rows) for level in ecs_games.load_game("sokoban").levels]
    levels = (f"; {at + 1}\n{pictures[at % len(pictures)]}\n" for at in range(3000))
    path = level_file("collection.txt", "\n".join(levels))
    return lambda: _run(_COMMAND, "check", str(path), *options)[0]
