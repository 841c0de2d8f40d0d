"""The menus over a game: pause, game over and the choice of level."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ecs_games.components import Banner
from ecs_games.play.inputs import inputs_of
from ecs_games.shell.console import Console
from ecs_games.shell.editing.library import can_paint
from ecs_games.shell.pages.live_play import REWIND_KEYS, LivePlay
from ecs_games.shell.pages.page import Choice, Menu
from ecs_games.shell.pages.settings import ControlsPage, NamePage, SettingsPage
from ecs_games.shell.scores import spell, table_key
from ecs_games.shell.screen import Line, Panel, Screen
from ecs_games.shell.touch import RESTART_KEY, Touch, time_controls


class _GameMenu(Menu):
    def __init__(self, game: LivePlay) -> None:
        super().__init__(game.console)
        self.game = game

    def touch(self) -> Touch:
        touch = super().touch()
        bar = time_controls(self.game.ticks_per_second == 0, "Back")
        return touch._replace(controls=(*bar, *touch.controls[1:]))

    def key(self, key: str) -> bool:
        if key in ("r", RESTART_KEY):
            self.game.restart()
        elif key == "q":
            self.game.leave()
        else:
            return super().key(key)
        return True

    def _other_levels(self) -> list[Choice]:
        game = self.game
        titles = [level.title or f"Level {at}" for at, level in enumerate(game.play.levels, 1)]
        page = LevelsPage(self.console, titles, game.restart, (game.play.number - 1) % len(titles))
        page.marks = partial(game.progress.marks, game.play.levels)
        return [Choice("Choose level", lambda: self.console.open(page))] if len(titles) > 1 else []

    def _leave(self) -> Choice:
        return Choice("Quit" if self.console.pages[0] is self.game else "Leave game", self.game.leave)


class PausePage(_GameMenu):
    title = "Paused"
    hint = "Enter choose  Esc resume  Q quit"

    def choices(self) -> list[Choice]:
        console = self.console
        return [
            Choice("Resume", self.close),
            Choice("Restart", self.game.restart),
            *self._other_levels(),
            *(
                [Choice("Edit this level", self._edit)]
                if can_paint(self.game.play.game, self.game.play.level)
                else []
            ),
            Choice(
                "Controls", lambda: console.open(ControlsPage(console, self.game.play, self.game.cursor_keys))
            ),
            Choice("Settings", lambda: console.open(SettingsPage(console))),
            self._leave(),
        ]

    def _edit(self) -> None:
        # The editor opens games in its turn, so it cannot be imported before them.
        from ecs_games.shell.pages.editor_menu import edit_level

        if self.game.is_trial:
            self.game.leave()
        else:
            edit_level(self.console, self.game.play.game, self.game.play.level)

    def key(self, key: str) -> bool:
        return super().key("escape" if key == "p" else key)


class ContinuePage(Menu):
    """Over a game that has just begun, when an earlier one was left unfinished."""

    title = "Go on?"
    hint = "Enter choose  Esc new game"
    columns = 30

    def __init__(self, game: LivePlay) -> None:
        super().__init__(game.console)
        self.game = game

    def lines(self) -> list[Line]:
        return [Line(f"Left in {self.game.progress.left_at}", "dim")]

    def choices(self) -> list[Choice]:
        return [Choice("Continue", self._go_on), Choice("New game", self.close)]

    def _go_on(self) -> None:
        if self.game.continue_game():
            self.close()


class OverPage(_GameMenu):
    hint = "Enter choose  Backspace go back in time"
    columns = 30

    def __init__(self, game: LivePlay) -> None:
        super().__init__(game)
        self.title = (game.play.world.find_resource(Banner) or Banner()).verdict or (
            "You win!" if game.play.status == "won" else "Game over"
        )
        self._ranking, self._verdict = game.ranking, game.ranking.verdict()

    def lines(self) -> list[Line]:
        play = self.game.play
        table = self.console.scores.table(table_key(play))
        rows = [
            Line(
                f"{place:2} {entry.name}",
                "accent" if entry == self._ranking.entry else "dim",
                spell(play, entry.value),
            )
            for place, entry in enumerate(table, 1)
        ]
        return [Line(self._verdict), *rows] if self._verdict else rows

    def choices(self) -> list[Choice]:
        sign = Choice("Sign it", lambda: self.console.open(NamePage(self.console, self._ranking.sign)))
        again = Choice("Play again", self.game.restart)
        return [again, *([sign] if self._ranking.entry else []), *self._other_levels(), self._leave()]

    def panel(self) -> Panel:
        """The end of a board game is worth a look, so where there is room the menu stands beside it."""
        play, console = self.game.play, self.console
        fits = not console.in_terminal or play.world.board.width + self.columns // 2 + 2 <= console.room[0]
        return super().panel()._replace(place="side" if fits and inputs_of(play).only_pointer else "over")

    def screen(self) -> Screen:
        screen = super().screen()
        if screen.panel and screen.scene and screen.scene.tabletop:
            screen = replace(screen, panel=screen.panel._replace(place="clear", columns=22))
        return replace(screen, scene=screen.scene and replace(screen.scene, banner=""))

    def back(self) -> None:
        self.game.leave()

    def key(self, key: str) -> bool:
        if key not in REWIND_KEYS:
            return super().key(key)
        self.close()
        return self.game.key(key)


class LevelsPage(Menu):
    title = "Levels"
    columns = 30

    def __init__(
        self, console: Console, titles: list[str], start: Callable[[int], None], selected: int = 0
    ) -> None:
        super().__init__(console)
        self._titles, self._start, self.selected = titles, start, selected
        self.marks: Callable[[], list[str]] = lambda: [""] * len(titles)

    def choices(self) -> list[Choice]:
        rows = enumerate(zip(self._titles, self.marks(), strict=True), 1)
        return [Choice(title, partial(self._start, at), f"{mark} {at}".strip()) for at, (title, mark) in rows]
