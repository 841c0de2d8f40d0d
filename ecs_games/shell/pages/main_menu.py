"""The first page: a shelf of games, with the chosen one playing itself."""

import math
import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from ecs_games.loading.finding import game_names
from ecs_games.loading.problems import LoadError
from ecs_games.shell.clock import time_to_think
from ecs_games.shell.console import Console
from ecs_games.shell.editing.menu import EditorMenu
from ecs_games.shell.input.touch import Touch
from ecs_games.shell.pages.menu import Choice, Menu, in_columns
from ecs_games.shell.pages.settings import settings_choice
from ecs_games.shell.pages.title import TitlePage
from ecs_games.shell.screen import Card, Cover, Line, Screen
from ecs_games.shell.shelf.attract import Attract
from ecs_games.shell.shelf.catalogue import Listing, games_here, in_order
from ecs_games.shell.shelf.preview import Preview
from ecs_games.shell.watched_game import WatchedGame

_NARROW = 20
_UNOPENED = "It has Python of its own, which runs only once you open it."


class MainMenu(Menu):
    title = "ecs-games"
    columns = 32

    def __init__(
        self, console: Console, names: list[str] | None = None, covers: Mapping[str, Cover] | None = None
    ) -> None:
        super().__init__(console)
        games: list[str | Path] = [*names] if names else [*games_here(), *game_names()]
        self._listings = in_order([Listing(each, (covers or {}).get(str(each))) for each in games])
        self.selected = next((at for at, each in enumerate(self._listings) if not each.is_here), 0)
        self._shown = self._listings[self.selected]
        self._preview: Preview | None = None
        self._attract: Attract | None = None

    def choices(self) -> list[Choice]:
        console = self.console
        buttons = [Choice("Editor", self._edit, icon="draw")] if console.has_tools else []
        buttons.append(settings_choice(console))
        if console.can_quit:
            buttons.append(Choice("Quit", self.close, icon="leave"))
        return [*self._cards(), *in_columns(buttons, len(buttons))]

    @property
    def _across(self) -> int:
        console = self.console
        if console.in_terminal:
            return 2
        if console.is_landscape_phone:
            return 8
        # A few games on a phone can have larger cards.
        return min(max(math.ceil(len(self._listings) / 3), 2), 4) if console.room[0] < _NARROW else 4

    def _cards(self) -> list[Choice]:
        """A group begins a new row, unless all of it fits in what is left of the last."""
        across, cards, column = self._across, [], 0
        for heading, members in groupby(self._listings, lambda each: each.shelving.group):
            group = list(members)
            column = 0 if column + len(group) > across else column
            for at, listing in enumerate(group):
                card = Card("" if at else heading, listing.cover)
                cards.append(
                    Choice(self._label(listing), partial(self._open, listing), widget=card, beside=column > 0)
                )
                column = (column + 1) % across
        return cards

    def _label(self, listing: Listing) -> str:
        """A copy that has kept its title goes by the name of its folder."""
        is_copy = listing.is_here and sum(each.title == listing.title for each in self._listings) > 1
        return listing.name if is_copy else listing.title

    def _open(self, listing: Listing) -> None:
        loaded = listing.open(checks=self.console.has_tools)
        if isinstance(loaded, LoadError):
            self.console.warn(str(loaded.problems[0]))
        else:
            self.console.open(TitlePage(self.console, loaded))

    def _edit(self) -> None:
        games = [each.peek() for each in self._listings]
        loaded = [each for each in games if isinstance(each, WatchedGame)]
        for each in loaded:
            # This carries over the levels that were painted for it.
            self.console.progress(each.game)
        self.console.open(EditorMenu(self.console, loaded))

    def back(self) -> None:
        if self.console.can_quit:
            self.selected = len(self.choices()) - 1

    def key(self, key: str) -> bool:
        if key == "q" and self.console.can_quit:
            self.close()
            return True
        return super().key(key)

    @property
    def hint(self) -> str:
        if self.console.by_pad:
            return "Pad or stick select  A play"
        return "Arrows select  Enter choose" + "  Q quit" * self.console.can_quit

    def touch(self) -> Touch:
        return super().touch()._replace(hint="Tap a game")

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        is_narrow = self.console.in_terminal or self.console.room[0] < _NARROW
        if self._attract is None or self._attract.is_small != is_narrow:
            self._attract = Attract(is_narrow)
        self._attract.advance(seconds)
        is_on_game = self.selected < len(self._listings)
        self._shown = self._listings[self.selected] if is_on_game else self._shown
        if not isinstance(watched := self._shown.peek(), WatchedGame):
            self._preview = None
        elif self._preview is None or self._preview.choice[0] is not watched:
            # This carries over the scores that the preview shows.
            self.console.progress(watched.game)
            self._preview = Preview(watched)
        else:
            self._preview.advance(seconds)
        # The pictures are taken between frames, so that the first frame need not wait for them.
        until = time.perf_counter() + time_to_think(seconds)
        while any(each.work_on_cover() for each in self._listings) and time.perf_counter() < until:
            pass
        # An installed game says where it stands only once it is loaded.
        self._listings = in_order(self._listings)
        self.selected = self._listings.index(self._shown) if is_on_game else self.selected

    def cannot_draw(self, error: Exception) -> bool:
        if self._preview:
            self._preview.cannot_draw(error)
        return self._preview is not None

    def screen(self) -> Screen:
        return replace(
            self._preview.screen(self.console.display) if self._preview else Screen(),
            panel=self.panel()._replace(place="shelf", headline=self._shown.title, notes=self._notes()),
            hint=self.hint,
            marquee=self._attract.screen() if self._attract else None,
            optional_scene=True,
        )

    def _notes(self) -> tuple[Line, ...]:
        if isinstance(self._shown.loaded, LoadError):
            return (Line(str(self._shown.loaded.problems[0]), "bad"),)
        if self._preview:
            return self._preview.notes(self.console.scores)
        return (Line(_UNOPENED * self._shown.waits_to_be_opened, "dim"),)
