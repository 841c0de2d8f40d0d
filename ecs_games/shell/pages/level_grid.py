"""A game's levels or modes as a grid of tiles, each marked with how the player has done in it."""

from collections.abc import Callable
from functools import partial

from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.shell.console import Console
from ecs_games.shell.pages.menu import Choice, Menu, in_columns
from ecs_games.shell.saves.scores import formatted_table
from ecs_games.shell.screen import Panel, Tile, in_rows

_MOST_NAMED, _NAMES_ACROSS, _NUMBERS_ACROSS = 12, 3, 6


def level_names(levels: list[Level]) -> list[str]:
    return [level.title or f"Level {at}" for at, level in enumerate(levels, 1)]


def level_tiles(
    console: Console, game: Game, levels: list[Level], start: Callable[[int], None], others: list[Choice]
) -> list[Choice]:
    """Modes and a few levels go by their names, and many levels by their numbers. The `others` follow them."""
    is_named = len(levels) <= _MOST_NAMED or game.settings.after_win == "stop"
    marks, tiles = console.progress(game).marks(levels), []
    for number, (level, name, mark) in enumerate(zip(levels, level_names(levels), marks, strict=True), 1):
        best = "".join(value for _, value in formatted_table(console.scores, game, level)[:1])
        tiles.append(Choice(name if is_named else str(number), partial(start, number), best, Tile(bool(mark))))
    if not is_named:
        return in_columns(tiles, _NUMBERS_ACROSS) + in_columns(
            others, 1 if console.in_terminal else _NAMES_ACROSS
        )
    tiles += others
    return in_columns(tiles, 1 if console.in_terminal else 2 if len(tiles) in (2, 4) else _NAMES_ACROSS)


class LevelsPage(Menu):
    def __init__(self, console: Console, game: Game, tiles: list[Choice], selected: int) -> None:
        super().__init__(console)
        self.title = "Modes" if game.settings.after_win == "stop" else "Levels"
        self._tiles, self.selected = tiles, selected

    def choices(self) -> list[Choice]:
        """A phone on its side has room for twice as many across."""
        if not self.console.is_landscape_phone:
            return [*self._tiles, self.back_choice]
        across = 2 * len(in_rows([each.item for each in self._tiles])[0])
        return [*in_columns(self._tiles, across), self.back_choice]

    def panel(self) -> Panel:
        return super().panel()._replace(columns=76 if self.console.is_landscape_phone else 38)
