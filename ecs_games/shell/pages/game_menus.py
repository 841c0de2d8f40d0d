"""What the menus over a game share, and the pause menu."""

from functools import partial
from typing import Protocol

from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.console import Console
from ecs_games.shell.editing.files.library import can_paint
from ecs_games.shell.input.touch import BACK, RESTART_KEY, Control, Touch
from ecs_games.shell.inspecting.controls import InspectorControls
from ecs_games.shell.pages.controls import ControlsPage
from ecs_games.shell.pages.level_grid import LevelsPage, level_tiles
from ecs_games.shell.pages.menu import Choice, Menu
from ecs_games.shell.pages.save_questions import ask_about_old_data, ask_before_replacing
from ecs_games.shell.pages.settings import settings_choice
from ecs_games.shell.playing.cursor_controls import CursorControls
from ecs_games.shell.playing.game_loop import GameLoop
from ecs_games.shell.playing.presenter import Presenter
from ecs_games.shell.playing.session import Session


class GameInPlay(Protocol):
    """What a menu needs of the page under it."""

    console: Console
    session: Session
    loop: GameLoop
    presenter: Presenter
    cursor_controls: CursorControls
    inspector_controls: InspectorControls

    @property
    def play(self) -> Playthrough: ...
    def new_game(self, first: int = 1) -> None: ...
    def restart(self) -> None: ...
    def edit(self) -> None: ...
    def leave(self) -> None: ...
    def key(self, key: str) -> bool: ...


def start_anew(game: GameInPlay, first: int = 1) -> None:
    autosave = game.session.autosave

    def start() -> None:
        game.new_game(first)
        if autosave:
            autosave.allow_replacing()

    ask_before_replacing(game.console, autosave.slot if autosave else None, start)


class GameMenu(Menu):
    def __init__(self, game: GameInPlay) -> None:
        super().__init__(game.console)
        self.game = game

    def touch(self) -> Touch:
        back = Control("pad1.back", "Undo" if self.game.presenter.by_turns else "Rewind")
        return super().touch()._replace(controls=(BACK, back))

    def key(self, key: str) -> bool:
        if key in ("r", RESTART_KEY):
            self.game.restart()
        elif key == "q":
            self.game.leave()
        else:
            return super().key(key)
        return True

    def other_games(self) -> list[Choice]:
        """A new game, where a restart would not be one, and the other levels."""
        game, choices = self.game, []
        if game.session.restarts_level_only:
            choices.append(Choice("New game", partial(start_anew, game), icon="play"))
        if len(game.play.levels) > 1:
            what = "mode" if game.play.game.settings.after_win == "stop" else "level"
            choices.append(Choice(f"Choose {what}", self._choose_level, icon="levels"))
        return choices

    def _choose_level(self) -> None:
        console, play = self.console, self.game.play
        tiles = level_tiles(console, play.game, play.levels, partial(start_anew, self.game), [])
        console.open(LevelsPage(console, play.game, tiles, (play.number - 1) % len(tiles)))

    def leaving(self) -> list[Choice]:
        """The way out, if there is anywhere to go."""
        if id(self.console.pages[0]) != id(self.game):
            return [Choice("Leave game", self.game.leave, icon="leave")]
        return [Choice("Quit", self.game.leave, icon="leave")] if self.console.can_quit else []


class PausePage(GameMenu):
    title = "Paused"
    way_out = "resume"

    def choices(self) -> list[Choice]:
        console, game = self.console, self.game
        choices = [Choice("Resume", self.close, icon="play")]
        if console.by_touch and game.play.world.rate > 1:
            choices.append(Choice("Rewind", self._rewind, icon="rewind"))
        choices += [Choice("Restart", game.restart, icon="restart"), *self.other_games()]
        if console.has_tools:
            if can_paint(game.play.game, game.play.level):
                choices.append(Choice("Edit this level", game.edit, icon="draw"))
            label = "Close inspector" if game.presenter.inspector else "Inspector"
            choices.append(Choice(label, self._inspect, icon="zoom"))
        if not console.by_touch:
            choices.append(Choice("Controls", self._show_controls, icon="keys"))
        choices.append(settings_choice(console))
        if console.migration(game.play.game).has_offer:
            ask = partial(ask_about_old_data, console, game.play.game)
            choices.append(Choice("Import old scores", ask, icon="cup"))
        return choices + self.leaving()

    def touch(self) -> Touch:
        return super().touch()._replace(controls=(BACK,))

    def _show_controls(self) -> None:
        self.console.open(ControlsPage(self.console, self.game.play, self.game.cursor_controls.keys))

    def _rewind(self) -> None:
        self.close()
        self.game.loop.rewind()

    def _inspect(self) -> None:
        self.close()
        self.game.inspector_controls.toggle()

    def key(self, key: str) -> bool:
        return super().key("escape" if key == "p" else key)
