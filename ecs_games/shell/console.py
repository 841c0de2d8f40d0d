"""The console: a stack of pages, and what they share. A front end feeds it events and shows its screen."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ecs_games.core.events import Cue
from ecs_games.loading.game import Game
from ecs_games.loading.language.keys import Bindings, on_layout
from ecs_games.loading.levels.reader import DEFAULT_ROOM
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.camera.view import Display
from ecs_games.shell.input.touch import Touch
from ecs_games.shell.saves.identity import game_key
from ecs_games.shell.saves.migration import Migration
from ecs_games.shell.saves.preferences import Preferences
from ecs_games.shell.saves.progress import Progress
from ecs_games.shell.saves.scores import Scores
from ecs_games.shell.screen import Pointer, Screen

T = TypeVar("T")
_REPEAT_DELAY, _REPEAT_GAP = 0.28, 0.09
_NOTICE_SECONDS, _RETRY_SECONDS = 6.0, 2.0
# A menu that opens by itself ignores presses for _GUARD_SECONDS. Each press that it ignores extends that to
# _QUIET_SECONDS from then, up to _LONGEST_GUARD in all.
_GUARD_SECONDS, _QUIET_SECONDS, _LONGEST_GUARD = 0.5, 0.3, 1.5
MODIFIERS = ("shift", "ctrl")
_UNITS_PER_CELL, _LEGIBLE_UNITS = 32, 16
# A board of this size is meant to be seen at once, however small the window.
_ALWAYS_WHOLE = (40, 32)


class Page:
    """One screen on the console's stack. The console calls these methods, and a page overrides any."""

    stands_alone = False
    """No time passes for the pages under it."""

    def __init__(self, console: "Console") -> None:
        self.console = console

    def close(self) -> None:
        self.console.close(self)

    def screen(self) -> Screen:
        raise NotImplementedError

    def touch(self) -> Touch:
        return Touch()

    def key(self, key: str) -> bool:
        """A key went down. True if the page had a use for it."""
        return False

    def character(self, char: str) -> None:
        """The key that has just gone down types this, on the player's keyboard."""

    def key_repeat(self, key: str) -> None:
        """A key is being held."""

    def key_up(self, key: str) -> None:
        """A key was let go, whichever page is on top."""

    def pointer(self, pointer: Pointer) -> None:
        """The mouse did something."""

    def advance(self, seconds: float) -> None:
        """Time has passed with this page on top."""

    def idle(self, seconds: float) -> None:
        """Time has passed with another page over this one."""

    def interrupt(self) -> None:
        """The window has lost focus."""

    def cannot_draw(self, error: Exception) -> bool:
        """Drawing has raised. True if this page has a game on show, and will show the error in its place."""
        return False

    def objects_to_quitting(self) -> bool:
        """A page with unsaved work asks the player about it, and returns True."""
        return False

    def rescue(self) -> None:
        """The program is ending with no chance to ask. Put unsaved work where it overwrites nothing."""

    def save_game(self) -> None:
        """Save now: the program may be ended without another word, as a hidden page is on a phone."""

    def closed(self) -> None:
        """It has left the stack."""


class Console:
    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.messages: list[str] = []
        """For standard error, when the front end can print."""
        self.failed = False
        """The program should exit with an error status."""
        self.cues: list[Cue] = []
        """Sounds and shakes, for the front end to take."""
        self.sounds: dict[str, bytes] = {}
        """The game's own WAV files, by name."""
        self.room = DEFAULT_ROOM
        """The cells that a board which fills the screen should have."""
        self.display: Display | None = None
        """How much of a board is legible. A larger one scrolls."""
        self.fullscreen = False
        self.in_terminal = False
        self.by_touch = False
        self.by_pad = False
        """The last key was a gamepad's."""
        self.can_quit = True
        """A page in a browser has nowhere to quit to."""
        self.has_tools = True
        """The inspector, the editor and a game's problems are for its author. A player's page has none."""
        self.only_taps = False
        """The front end cannot tell how long a key is held."""
        self.layout: dict[str, str] = {}
        """The names of the player's keys, as far as they are known, by their places on an American keyboard."""
        self._notice, self._notice_left = "", 0.0
        self._held: dict[str, None] = {}
        self._repeat_in = 0.0
        self._guard_left, self._guard_limit = 0.0, 0.0
        self.preferences = Preferences(self.warn)
        self.scores = Scores(self.warn)
        self._progress: dict[str, Progress] = {}
        self._migrations: dict[str, Migration] = {}
        self._retry_in = _RETRY_SECONDS

    def progress(self, game: Game) -> Progress:
        if (key := game_key(game)) not in self._progress:
            self._progress[key] = progress = Progress(key, self.warn)
            self._migrations[key] = Migration(game, progress, self.scores, self.preferences, self.warn)
            self._migrations[key].run()
        return self._progress[key]

    def migration(self, game: Game) -> Migration:
        self.progress(game)
        return self._migrations[game_key(game)]

    def _retry_saving(self) -> None:
        progress = (file for each in self._progress.values() for file in each.files)
        for file in (self.preferences.file, self.scores.file, *progress):
            if not file.is_saved:
                file.retry()
                if file.is_saved:
                    self.messages.append(message := f"Saved {file.what} after all")
                    self.notify(message)
        for migration in self._migrations.values():
            migration.retry()

    def fit_to(self, width: int, height: int, target: int | None = None) -> None:
        """Measure a window, in its own units. Where cells are to be touched, they should be `target` wide."""
        self.room = (max(width // _UNITS_PER_CELL, 8), max(height // _UNITS_PER_CELL - 3, 8))
        across, down = _ALWAYS_WHOLE
        whole = max(width // _LEGIBLE_UNITS, across), max(height // _LEGIBLE_UNITS, down)
        self.display = Display(whole, self.room, upright=self.by_touch and height > 1.2 * width)
        if target:
            # A board that very nearly fits is better seen whole.
            part = max(width // target - 1, 4), max(height // target - 2, 4)
            self.display = Display((max(part[0] + 3, 10), max(part[1] + 3, 10)), part)

    @property
    def is_landscape_phone(self) -> bool:
        """Whether the screen is wide and low, as a phone's is on its side."""
        return self.room[1] <= 10 and self.room[0] >= 20 and not self.in_terminal

    def touch(self) -> Touch:
        return self.pages[-1].touch() if self.pages else Touch()

    def save_game(self) -> None:
        for page in self.pages:
            page.save_game()
        self._retry_saving()

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self, page: Page) -> None:
        """Close a page, and any that are above it."""
        while page in self.pages:
            self.pages.pop().closed()
        if not self.pages:
            self._retry_saving()

    def quit(self, ask: bool = True) -> None:
        if self.pages and not (ask and any(page.objects_to_quitting() for page in self.pages[::-1])):
            self.close(self.pages[0])

    def abandon(self) -> None:
        """Quit with nobody there to ask."""
        for page in list(self.pages):
            page.rescue()
        self.quit(ask=False)

    def warn(self, message: str) -> None:
        self.messages.append(f"warning: {message}")
        self.notify(message)

    def notify(self, message: str, seconds: float = _NOTICE_SECONDS) -> None:
        """Show a message in place of the hint for a while."""
        self._notice, self._notice_left = message, seconds

    def clear_notice(self) -> None:
        self._notice_left = 0.0

    def sound(self, name: str) -> None:
        self.cues.append(Cue("sound", name))

    def bindings(self, play: Playthrough) -> Bindings:
        """The game's keys, with the player's own laid over them."""
        usual = on_layout(play.game.blueprint(play.level).bindings, self.layout)
        return self.preferences.bindings(game_key(play.game), usual)

    def go_back(self) -> None:
        """As a browser's or a phone's Back does: pause a game, and from any menu go to the first page."""
        if self.touch().world:
            self.tap("escape")
        elif len(self.pages) > 1 and not any(page.objects_to_quitting() for page in self.pages[:0:-1]):
            self.close(self.pages[1])

    def is_held(self, key: str) -> bool:
        return key in self._held

    def ignore_presses(self, seconds: float = _GUARD_SECONDS) -> None:
        """A menu has just appeared, and what is pressed now was meant for the game."""
        self._guard_left, self._guard_limit = max(self._guard_left, seconds), _LONGEST_GUARD

    def ignores_press(self) -> bool:
        """Whether a menu's guard swallows this press. Call it once for each."""
        if self._guard_left > 0:
            self._guard_left = min(max(self._guard_left, _QUIET_SECONDS), self._guard_limit)
        return self._guard_left > 0

    def key_down(self, key: str) -> None:
        if key in self._held or not self.pages or self.ignores_press():
            return
        self._held[key] = None
        self.by_pad = key.startswith("pad") and not self.by_touch
        self._repeat_in = _REPEAT_DELAY
        if self.pages[-1].key(key):
            return
        if key == "f11":
            self.fullscreen = not self.fullscreen
        elif key == "m":
            self.preferences["mute"] = not self.preferences["mute"]
            self.notify("Sound off" if self.preferences["mute"] else "Sound on", 1.5)

    def character(self, char: str) -> None:
        if self.pages:
            self.pages[-1].character(char)

    def key_up(self, key: str) -> None:
        self._held.pop(key, None)
        self._repeat_in = _REPEAT_DELAY
        for page in self.pages:
            page.key_up(key)

    def tap(self, *keys: str) -> None:
        """Press these keys together, and let them go."""
        for key in keys:
            self.key_down(key)
        for key in keys:
            self.key_up(key)

    def pointer(self, pointer: Pointer) -> None:
        if self.pages and not (pointer.kind == "press" and self.ignores_press()):
            self.pages[-1].pointer(pointer)

    def lose_focus(self) -> None:
        for key in list(self._held):
            self.key_up(key)
        if self.pages:
            self.pages[-1].interrupt()

    def advance(self, seconds: float) -> None:
        self._notice_left -= seconds
        self._guard_left, self._guard_limit = self._guard_left - seconds, self._guard_limit - seconds
        self._retry_in -= seconds
        if self._retry_in <= 0:
            self._retry_in = _RETRY_SECONDS
            self._retry_saving()
        # After a slow frame, a key that was only tapped may still seem to be down.
        self._repeat_in -= min(seconds, _REPEAT_GAP / 2)
        repeating = [key for key in self._held if key not in MODIFIERS]
        if repeating and self._repeat_in <= 0 and self.pages:
            self._repeat_in = _REPEAT_GAP
            self.pages[-1].key_repeat(repeating[-1])
        depth = len(self.pages)
        lowest = max((at for at, page in enumerate(self.pages) if page.stands_alone), default=0)
        for page in self.pages[lowest:]:
            # A lower page may have closed this one.
            if self.pages[-1:] == [page]:
                page.advance(seconds)
            elif page in self.pages:
                page.idle(seconds)
        if len(self.pages) > depth:
            self.ignore_presses()

    def screen(self) -> Screen:
        return self.draw(lambda screen: screen)

    def draw(self, front_end: Callable[[Screen], T]) -> T:
        """Hand the screen to a front end. A game's own Python runs in both: RENDER systems, and shapes."""
        try:
            return front_end(self._top_screen())
        except Exception as error:
            if not any(page.cannot_draw(error) for page in self.pages[::-1]):
                raise
        return front_end(self._top_screen())

    def refit(self, screen: Screen, display: Display) -> Screen:
        """For a front end whose space depends on what else is on the screen: the screen, made to fit."""
        if display == self.display:
            return screen
        self.display = display
        return self._top_screen()

    def report_crash(self, lines: list[str]) -> None:
        self.messages += lines
        self.failed = True

    def _top_screen(self) -> Screen:
        screen = self.pages[-1].screen() if self.pages else Screen()
        if self._notice_left > 0:
            return replace(screen, hint=self._notice)
        return replace(screen, hint=self.touch().hint) if self.by_touch else screen
