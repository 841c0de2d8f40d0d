"""The menus over a game: pause, the offer to continue, and the choice of level."""

from collections.abc import Callable
from functools import partial

from ecs_games.shell.console import Console
from ecs_games.shell.editing.library import can_paint
from ecs_games.shell.pages.controls import ControlsPage
from ecs_games.shell.pages.live_play import REWIND_KEYS, LivePlay
from ecs_games.shell.pages.page import Choice, Menu
from ecs_games.shell.pages.settings import SettingsPage
from ecs_games.shell.screen import Line
from ecs_games.shell.touch import RESTART_KEY, Touch, time_controls


class GameMenu(Menu):
    def __init__(self, game: LivePlay) -> None:
        super().__init__(game.console)
        self.game = game

    def touch(self) -> Touch:
        return super().touch()._replace(controls=time_controls(self.game.ticks_per_second == 0, "Back"))

    def key(self, key: str) -> bool:
        if key in ("r", RESTART_KEY):
            self.game.restart()
        elif key == "q":
            self.game.leave()
        else:
            return super().key(key)
        return True

    def other_levels(self) -> list[Choice]:
        game = self.game
        titles = [level.title or f"Level {at}" for at, level in enumerate(game.play.levels, 1)]
        page = LevelsPage(self.console, titles, game.restart, (game.play.number - 1) % len(titles))
        page.marks = partial(game.progress.marks, game.play.levels)
        choice = Choice("Choose level", lambda: self.console.open(page), icon="levels")
        return [choice] if len(titles) > 1 else []

    def leaving(self) -> list[Choice]:
        if self.console.pages[0] is not self.game:
            return [Choice("Leave game", self.game.leave, icon="leave")]
        return [Choice("Quit", self.game.leave, icon="leave")] if self.console.can_quit else []


class PausePage(GameMenu):
    title = "Paused"
    way_out = "resume"

    def choices(self) -> list[Choice]:
        console, game = self.console, self.game
        controls = partial(ControlsPage, console, game.play, game.cursor_keys)
        can_edit = can_paint(game.play.game, game.play.level)
        return [
            Choice("Resume", self.close, icon="play"),
            Choice("Restart", game.restart, icon="restart"),
            *self.other_levels(),
            *([Choice("Edit this level", self._edit, icon="draw")] if can_edit else []),
            Choice("Close inspector" if game.inspector else "Inspector", self._inspect, icon="zoom"),
            *([] if console.by_touch else [Choice("Controls", lambda: console.open(controls()), icon="keys")]),
            Choice("Settings", lambda: console.open(SettingsPage(console)), icon="settings"),
            *self.leaving(),
        ]

    def touch(self) -> Touch:
        """The game's pads stay where they are, so that the board does not jump."""
        touch, under = super().touch(), self.game.touch()
        pads = [each._replace(key="") for each in under.controls if each.place != "bar"]
        return touch._replace(controls=(*touch.controls, *pads), taps_cells=under.taps_cells)

    def _inspect(self) -> None:
        self.close()
        self.game.inspector_key("f3")

    def _edit(self) -> None:
        # The editor opens games in its turn, so it cannot be imported before them.
        from ecs_games.shell.editing.menu import edit_level

        if self.game.is_trial:
            self.game.leave()
        else:
            edit_level(self.console, self.game.play.game, self.game.play.level)

    def key(self, key: str) -> bool:
        if key in REWIND_KEYS and self.console.by_touch:
            self.close()
            return self.game.key(key)
        return super().key("escape" if key == "p" else key)


class ContinuePage(Menu):
    """Over a game that has just begun, when an earlier one was left unfinished."""

    title = "Welcome back"
    way_out = "new game"
    columns = 30

    def __init__(self, game: LivePlay) -> None:
        super().__init__(game.console)
        self.game = game

    def lines(self) -> list[Line]:
        return [Line(f"You left off in {self.game.progress.left_at}", "dim")]

    def choices(self) -> list[Choice]:
        return [Choice("Continue", self._go_on, icon="play"), Choice("New game", self.close, icon="restart")]

    def _go_on(self) -> None:
        if self.game.continue_game():
            self.close()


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
        levels = [Choice(title, partial(self._start, at), f"{mark} {at}".strip()) for at, (title, mark) in rows]
        return [*levels, self.back_choice]
