"""What the player is asked about saved data."""

from collections.abc import Callable

from ecs_games.loading.game import Game
from ecs_games.shell.console import Console
from ecs_games.shell.pages.menu import Question
from ecs_games.shell.saves.slot import SaveSlot


def replace_question(
    console: Console, level: str, replace: Callable[[], object], otherwise: str = "Cancel"
) -> Question:
    words = f"You left off in {level}. A new game will replace that save."
    return Question(console, "Replace your save?", words, {"Replace it": replace, otherwise: lambda: None})


def ask_before_replacing(console: Console, slot: SaveSlot | None, start: Callable[[], None]) -> None:
    if slot and slot.saved:
        console.open(replace_question(console, slot.saved["level"], start))
    else:
        start()


def ask_about_old_data(console: Console, game: Game) -> None:
    migration = console.migration(game)

    def accept() -> None:
        migration.accept()
        console.notify("Imported. Leave the game and open it again to see them")

    words = (
        f"An earlier ecs-games kept scores and progress for a game called {game.name}. Are they this game's?"
    )
    answers = {"Import them": accept, "They are another's": migration.decline, "Cancel": lambda: None}
    console.open(Question(console, "Old scores", words, answers))
