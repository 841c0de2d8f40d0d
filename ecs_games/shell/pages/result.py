"""The end of a game, beside its last board, and the table of scores."""

from dataclasses import replace

from ecs_games.components import Banner
from ecs_games.shell.input_buffer import REWIND_KEYS
from ecs_games.shell.pages.game_menus import GameInPlay, GameMenu
from ecs_games.shell.pages.name_entry import NamePage
from ecs_games.shell.pages.page import Choice, Menu
from ecs_games.shell.saves.scores import spell, table_key
from ecs_games.shell.screen import Line, Panel, Screen

_PLACES_SHOWN = 3


def _table(game: GameInPlay) -> list[Line]:
    return [
        Line(
            f"{place:2} {entry.name}",
            "accent" if entry == game.session.run.ranking.entry else "plain",
            spell(game.play, entry.value),
        )
        for place, entry in enumerate(game.console.scores.table(table_key(game.play)), 1)
    ]


class OverPage(GameMenu):
    columns = 24
    way_out = "leave"

    def __init__(self, game: GameInPlay) -> None:
        super().__init__(game)
        self.title = (game.play.world.resources.find(Banner) or Banner()).verdict or (
            "You win!" if game.play.status == "won" else "Game over"
        )
        self._verdict = game.session.run.ranking.verdict()

    @property
    def hint(self) -> str:
        back = "undo" if self.game.stage.by_turns else "rewind"
        return f"{super().hint}  {'Back' if self.console.by_pad else 'Backspace'} {back}"

    def lines(self) -> list[Line]:
        table = _table(self.game)
        own = next((at for at, row in enumerate(table) if row.tone == "accent"), None)
        if own is not None:
            standing = [Line(f"Number {own + 1} of all time" if own else "A new best!", "warn")]
            standing += [] if self.console.scores.file.is_saved else [Line("It could not be saved", "bad")]
        else:
            standing = [Line("Not ranked", "dim")] * (
                bool(self._verdict) and not self.game.session.run.ranking.counts
            )
        if self.console.by_touch:
            return standing
        return [*standing, *(row for at, row in enumerate(table) if at < _PLACES_SHOWN or at == own)]

    def choices(self) -> list[Choice]:
        console, game = self.console, self.game
        name = Choice(
            "Enter your name",
            lambda: console.open(NamePage(console, game.session.run.ranking.sign)),
            icon="draw",
        )
        scores = Choice("High scores", lambda: console.open(ScoresPage(game)), icon="cup")
        return [
            Choice("Play again", game.restart, icon="restart"),
            *([name] if game.session.run.ranking.entry else []),
            *([scores] if _table(game) else []),
            *self.other_games(),
            *self.leaving(),
        ]

    def panel(self) -> Panel:
        return super().panel()._replace(place="clear", headline=self._verdict)

    def screen(self) -> Screen:
        screen = super().screen()
        return replace(screen, scene=screen.scene and replace(screen.scene, banner=""))

    def back(self) -> None:
        self.game.leave()

    def key(self, key: str) -> bool:
        if key not in REWIND_KEYS and not (key == "z" and self.game.stage.by_turns):
            return super().key(key)
        self.close()
        return self.game.key(key if key in REWIND_KEYS else REWIND_KEYS[0])


class ScoresPage(Menu):
    title = "High scores"

    def __init__(self, game: GameInPlay) -> None:
        super().__init__(game.console)
        self._game = game

    def lines(self) -> list[Line]:
        return _table(self._game)
