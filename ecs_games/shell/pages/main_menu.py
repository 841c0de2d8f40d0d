"""The first page: choose a game, and then a level, while the choice plays itself."""

import random
from dataclasses import replace
from functools import partial

from ecs_games.core.events import Cancelled
from ecs_games.loading.finding import game_names
from ecs_games.loading.problems import LoadError
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.scene import Log, Scene
from ecs_games.shell.clock import Clock
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.pages.attract import Attract
from ecs_games.shell.pages.editor_menu import EditorMenu, SavedPreviews, saved_choices
from ecs_games.shell.pages.opening import game_page, opening_page
from ecs_games.shell.pages.page import Choice, Menu
from ecs_games.shell.pages.settings import SettingsPage
from ecs_games.shell.scores import spell, table_key
from ecs_games.shell.screen import Line, Screen
from ecs_games.shell.visual_effects import VisualEffects
from ecs_games.shell.watched_game import WatchedGame
from ecs_games.systems import render

_PREVIEW_SECONDS, _MOST_TRIES = 90, 4
_IDLE_TURNS_PER_SECOND, _IDLE_PRESS_TICKS = 4, 20


class Preview:
    """A game playing itself: by its bot, or else by presses or clicks at random."""

    def __init__(self, watched: WatchedGame, first: int) -> None:
        self.choice = (watched, first)
        self.trouble: list[str] = []
        self._undrawable = False
        self._begin()

    def _begin(self) -> None:
        watched, first = self.choice
        self.play = Playthrough(watched.game, [watched.levels[first - 1]], seed=random.randrange(10**9))
        self._clock, self._visuals, self._age = Clock(), VisualEffects(), 0.0

    def advance(self, seconds: float) -> None:
        play, clock = self.play, self.play.game.settings.clock
        self._age += seconds
        self._visuals.advance(seconds)
        pace = 60 if clock == "real" else _IDLE_TURNS_PER_SECOND if clock == "turn" else clock
        try:
            for _ in range(0 if self.trouble else self._clock.ticks(seconds, pace)):
                is_due = clock == "turn" or (clock == "real" and play.world.tick % _IDLE_PRESS_TICKS == 0)
                if is_due and not play.has_bot:
                    self._guess()
                else:
                    play.step(*(play.bot_commands() if play.has_bot else ()))
            if play.world.status != "playing" or self._age > _PREVIEW_SECONDS:
                self._begin()
        except Exception as error:
            self.trouble = describe_error(error)

    def _guess(self) -> None:
        play, inputs = self.play, inputs_of(self.play)
        commands = list(inputs.pointer_commands()) if inputs.only_pointer else play.actions
        for _ in range(_MOST_TRIES):
            play.step(random.choice(commands))
            if not play.world.events(Cancelled):
                break

    def cannot_draw(self, error: Exception) -> None:
        self.trouble, self._undrawable = self.trouble or describe_error(error), True

    def screen(self) -> Screen:
        if self._undrawable:
            return Screen(Scene(self.play.world.board.width, self.play.world.board.height, (), ()))
        return self._visuals.dress(
            replace(
                render(self.play.world, self._age, easing=self._visuals.easing, tracker=self._visuals.tracker),
                gauges=(),
                speech=None,
                log=Log(),
            )
        )


class MainMenu(Menu):
    columns = 24

    def __init__(self, console: Console, names: list[str] | None = None) -> None:
        super().__init__(console)
        self._names = names or game_names()
        self._loaded: dict[str, WatchedGame | LoadError] = {}
        self._endless: dict[str, WatchedGame | LoadError] = {}
        self._chosen: str | None = None
        self._attract = Attract()
        self._preview: Preview | None = None
        self._copies = SavedPreviews()

    def _load(self, name: str) -> WatchedGame | LoadError:
        if name not in self._loaded:
            try:
                self._loaded[name] = WatchedGame(name, installed_only=True)
            except LoadError as error:
                self._loaded[name] = error
        return self._loaded[name]

    def _title(self, name: str) -> str:
        watched = self._loaded.get(name)
        return watched.game.title if isinstance(watched, WatchedGame) else name.replace("_", " ").title()

    def _current(self) -> WatchedGame | LoadError | None:
        name = self._chosen or (self._names[self.selected] if self.selected < len(self._names) else None)
        return self._load(name) if name else None

    def _endless_mode(self) -> WatchedGame | LoadError | None:
        """That of the game whose levels are listed, if it has one."""
        name, watched = self._chosen, self._current()
        if not (name and isinstance(watched, WatchedGame) and watched.game.endless):
            return None
        if name not in self._endless:
            try:
                self._endless[name] = WatchedGame(name, watched.game.endless, installed_only=True)
            except LoadError as error:
                self._endless[name] = error
        return self._endless[name]

    def _shown(self) -> WatchedGame | LoadError | None:
        """What the selected row would play."""
        watched = self._current()
        if not (self._chosen and isinstance(watched, WatchedGame)):
            return watched
        row, endless = self.selected - len(self._offer(watched)) - len(watched.levels), self._endless_mode()
        return (row == 0 and endless) or self._copies.preview_of(watched.game, row - bool(endless)) or watched

    def choices(self) -> list[Choice]:
        watched, console = self._current(), self.console
        if self._chosen and isinstance(watched, WatchedGame):
            titles = [level.title or f"Level {at}" for at, level in enumerate(watched.levels, 1)]
            rows = enumerate(zip(titles, console.progress(watched.game).marks(watched.levels), strict=True), 1)
            levels = [Choice(title, partial(self._play, watched, at), mark) for at, (title, mark) in rows]
            if isinstance(endless := self._endless_mode(), WatchedGame):
                levels.append(Choice(endless.levels[0].title, partial(self._play, endless, 1)))
            elif endless:
                levels.append(Choice("Endless", partial(console.warn, str(endless.problems[0]))))
            return [*self._offer(watched), *levels, *self._saved(watched), Choice("Back", self.back)]
        games = [Choice(self._title(name), partial(self._choose, name)) for name in self._names]
        return [
            *games,
            Choice("Editor", self._edit),
            Choice("Settings", lambda: console.open(SettingsPage(console))),
            Choice("Quit", self.close),
        ]

    def _edit(self) -> None:
        games = [each for each in map(self._load, self._names) if isinstance(each, WatchedGame)]
        self.console.open(EditorMenu(self.console, games))

    def _saved(self, watched: WatchedGame) -> list[Choice]:
        return saved_choices(self.console, watched.game)

    def _offer(self, watched: WatchedGame) -> list[Choice]:
        is_left = self.console.progress(watched.game).left_at is not None
        return [Choice("Continue", partial(self._continue, watched))] if is_left else []

    def _continue(self, watched: WatchedGame) -> None:
        try:
            page = game_page(self.console, watched)
            if page.continue_game():
                self.console.open(page)
        except Exception as error:
            self.console.warn(describe_error(error)[0])

    def _choose(self, name: str) -> None:
        watched = self._load(name)
        has_others = isinstance(watched, WatchedGame) and (watched.game.endless or self._saved(watched))
        if isinstance(watched, WatchedGame) and len(watched.levels) == 1 and not has_others:
            self._play(watched, 1)
        elif isinstance(watched, WatchedGame):
            self._chosen, self.selected = name, 0

    def _play(self, watched: WatchedGame, first: int) -> None:
        try:
            # A game of several levels has had its offer to continue in their list.
            page = game_page if self._chosen else opening_page
            self.console.open(page(self.console, watched, first=first))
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
        watched = self._shown()
        if isinstance(watched, WatchedGame):
            row = self.selected - len(self._offer(watched)) if self._chosen else 0
            first = min(max(row + 1, 1), len(watched.levels))
            if self._preview is None or self._preview.choice != (watched, first):
                self._preview = Preview(watched, first)
        if self._preview:
            self._preview.advance(seconds)
        # One more game is read on each frame, so that the first frame need not wait for them all.
        if unread := [name for name in self._names if name not in self._loaded]:
            self._load(unread[0])

    def cannot_draw(self, error: Exception) -> bool:
        if self._preview:
            self._preview.cannot_draw(error)
        return self._preview is not None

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
        watched, preview = self._shown(), self._preview
        if isinstance(watched, LoadError):
            return (Line(str(watched.problems[0]), "bad"),)
        if watched is None or preview is None or preview.choice[0] is not watched:
            return (Line(""),) * 4
        about = watched.game.blueprint(preview.play.level if self._chosen else None).settings.about
        notes = [Line(preview.trouble[0], "bad") if preview.trouble else Line(about, "dim", rows=3)]
        table = self.console.scores.table(table_key(preview.play))
        return (
            *notes,
            Line(f"Best: {table[0].name}", "plain", spell(preview.play, table[0].value)) if table else Line(""),
        )
