"""The console's pages: the editor, and a replay."""

import itertools
from pathlib import Path

import boards
from measuring import Work
from ours import SCRATCH

from ecs_games import Playthrough, load_game
from ecs_games.play.replay import open_replay, save_replay
from ecs_games.scene.camera.view import Display
from ecs_games.shell.console import Console
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.pages.playback import PlaybackPage
from ecs_games.shell.screen import Pointer

_USUAL_WINDOW = Display((68, 47), (34, 20))


def stroke(width: int, height: int) -> Work:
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


def seek(again: bool) -> Work:
    """Home and then End, in five minutes of the bot's Pac-Man."""
    play, path = Playthrough("pacman"), Path(SCRATCH.name, "long.replay")
    while play.status == "playing" and play.world.tick < 18_000:
        play.step(*play.bot_commands())
    save_replay(play, path)
    replay, console = open_replay(path), Console()
    watched = PlaybackPage(console, replay)

    def work() -> None:
        page = watched if again else PlaybackPage(console, replay)
        page.key("home")
        page.key("end")

    return work
