"""The first page: choose a game, and then a level, while the choice plays itself."""

import random
from dataclasses import replace
from functools import partial

from ecs_games.loading.finding import game_names
from ecs_games.loading.problems import LoadError
from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.cartridge import Cartridge
from ecs_games.shell.clock import Clock
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.feel import Feel
from ecs_games.shell.pages.attract import Attract
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.pages.page import Choice, Menu
from ecs_games.shell.pages.settings import SettingsPage
from ecs_games.shell.scores import spell, table_key
from ecs_games.shell.screen import Line, Screen
from ecs_games.systems import render

_PREVIEW_SECONDS = 90
_IDLE_TURNS_PER_SECOND, _IDLE_PRESS_TICKS = 4, 20


class Preview:
    """A game playing itself: by its bot, or else by presses at random."""

    def __init__(self, cartridge: Cartridge, first: int) -> None:
        self.choice = (cartridge, first)
        self.trouble: list[str] = []
        self._begin()

    def _begin(self) -> None:
        cartridge, first = self.choice
        self.play = Playthrough(cartridge.game, [cartridge.levels[first - 1]], seed=random.randrange(10**9))
        self._clock, self._feel, self._age = Clock(), Feel(), 0.0

    def advance(self, seconds: float) -> None:
        play, clock = self.play, self.play.game.settings.clock
        self._age += seconds
        self._feel.advance(seconds)
        pace = 60 if clock == "real" else _IDLE_TURNS_PER_SECOND if clock == "turn" else clock
        try:
            for _ in range(0 if self.trouble else self._clock.ticks(seconds, pace)):
                is_due = clock == "turn" or (clock == "real" and play.world.tick % _IDLE_PRESS_TICKS == 0)
                play.step(*(play.bot_commands() if play.has_bot else [random.choice(play.actions)] * is_due))
            if play.world.status != "playing" or self._age > _PREVIEW_SECONDS:
                self._begin()
        except Exception as error:
            self.trouble = describe_error(error)

    def screen(self) -> Screen:
        return self._feel.dress(replace(render(self.play.world, self._age), gauges=()))


class MainMenu(Menu):
    columns = 24

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._names = game_names()
        self._cartridges: dict[str, Cartridge | LoadError] = {}
        self._chosen: str | None = None
        self._attract = Attract()
        self._preview: Preview | None = None

    def _cartridge(self, name: str) -> Cartridge | LoadError:
        if name not in self._cartridges:
            try:
                self._cartridges[name] = Cartridge(name)
            except LoadError as error:
                self._cartridges[name] = error
        return self._cartridges[name]

    def _title(self, name: str) -> str:
        cartridge = self._cartridges.get(name)
        return cartridge.game.title if isinstance(cartridge, Cartridge) else name.replace("_", " ").title()

    def _current(self) -> Cartridge | LoadError | None:
        name = self._chosen or (self._names[self.selected] if self.selected < len(self._names) else None)
        return self._cartridge(name) if name else None

    def choices(self) -> list[Choice]:
        cartridge, console = self._current(), self.console
        if self._chosen and isinstance(cartridge, Cartridge):
            titles = [level.title or f"Level {at}" for at, level in enumerate(cartridge.levels, 1)]
            levels = [Choice(title, partial(self._play, cartridge, at)) for at, title in enumerate(titles, 1)]
            return [*levels, Choice("Back", self.back)]
        games = [Choice(self._title(name), partial(self._choose, name)) for name in self._names]
        return [
            *games,
            Choice("Settings", lambda: console.open(SettingsPage(console))),
            Choice("Quit", self.close),
        ]

    def _choose(self, name: str) -> None:
        cartridge = self._cartridge(name)
        if isinstance(cartridge, Cartridge) and len(cartridge.levels) == 1:
            self._play(cartridge, 1)
        elif isinstance(cartridge, Cartridge):
            self._chosen, self.selected = name, 0

    def _play(self, cartridge: Cartridge, first: int) -> None:
        try:
            self.console.open(game_page(self.console, cartridge, first=first))
        except Exception as error:
            self.console.warn(describe_error(error)[0])

    def back(self) -> None:
        if self._chosen is not None:
            self.selected, self._chosen = self._names.index(self._chosen), None
        else:
            self.selected = len(self.choices()) - 1

    def key(self, key: str) -> bool:
        if key == "q":
            self.close()
        return key == "q" or super().key(key)

    def advance(self, seconds: float) -> None:
        self._attract.advance(seconds)
        cartridge = self._current()
        if isinstance(cartridge, Cartridge):
            first = min(self.selected + 1, len(cartridge.levels)) if self._chosen else 1
            if self._preview is None or self._preview.choice != (cartridge, first):
                self._preview = Preview(cartridge, first)
        if self._preview:
            self._preview.advance(seconds)
        # One more game is read on each frame, so that the first frame need not wait for them all.
        if unread := [name for name in self._names if name not in self._cartridges]:
            self._cartridge(unread[0])

    def screen(self) -> Screen:
        self.title = self._title(self._chosen) if self._chosen else "ecs-games"
        return replace(
            self._preview.screen() if self._preview else Screen(),
            panel=self.panel()._replace(place="side", notes=self._notes()),
            hint="Arrows select  Enter choose  " + ("Esc back" if self._chosen else "Q quit"),
            backdrop=self._attract.screen(),
            optional_scene=True,
        )

    def _notes(self) -> tuple[Line, ...]:
        cartridge, preview = self._current(), self._preview
        if isinstance(cartridge, LoadError):
            return (Line(str(cartridge.problems[0]), "bad"),)
        if cartridge is None or preview is None or preview.choice[0] is not cartridge:
            return (Line(""),) * 4
        about = cartridge.game.blueprint(preview.play.level if self._chosen else None).settings.about
        notes = [Line(preview.trouble[0], "bad") if preview.trouble else Line(about, "dim", rows=3)]
        table = self.console.scores.table(table_key(preview.play))
        return (
            *notes,
            Line(f"Best: {table[0].name}", "plain", spell(preview.play, table[0].value)) if table else Line(""),
        )
