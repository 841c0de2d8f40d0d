"""The editor's side of the benchmarks."""

import itertools

import boards
import ours

from ecs_games import load_game
from ecs_games.scene.view import Display
from ecs_games.shell.console import Console
from ecs_games.shell.document import Document
from ecs_games.shell.pages.editor import EditorPage
from ecs_games.shell.screen import Pointer

_USUAL_WINDOW = Display((68, 47), (34, 20))


def stroke(width: int, height: int) -> ours.Work:
    """One cell is painted or erased, and the next Screen is made."""
    console = Console()
    console.display = _USUAL_WINDOW
    console.open(EditorPage(console, Document(load_game("pacman"), boards.maze_file(width, height))))
    erasing = itertools.cycle((True, False))

    def work() -> object:
        console.pointer(Pointer("press", cell=(8, 8), secondary=next(erasing)))
        console.pointer(Pointer("release", cell=(8, 8)))
        console.advance(1 / 60)
        return console.screen()

    return work
