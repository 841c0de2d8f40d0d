"""The page on which a level is tried from the editor."""

from dataclasses import replace

from ecs_games.shell.console import Console
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.screen import Item, Panel, Pointer, Screen
from ecs_games.shell.watched_game import WatchedGame


class TrialPage(GamePage):
    def __init__(self, console: Console, watched: WatchedGame) -> None:
        super().__init__(console, watched, trial=True)

    @property
    def _has_way_back(self) -> bool:
        """A finger has no Escape key. In a terminal, the button would hide part of the board."""
        return not (self.console.in_terminal or self.inspector)

    def pointer(self, pointer: Pointer) -> None:
        if self._has_way_back and pointer.kind == "press" and pointer.item == 0:
            self.leave()
        else:
            super().pointer(pointer)

    def screen(self) -> Screen:
        screen = super().screen()
        if not self._has_way_back:
            return screen
        panel = screen.panel or Panel(place="below", columns=18)
        return replace(screen, panel=panel._replace(items=(Item("Back to the editor"),)))
