"""A game's title screen: its goal, Play or Continue, its levels and its scores, while it plays itself."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ecs_games.loading.problems import LoadError, has_errors
from ecs_games.shell.console import Console, Page
from ecs_games.shell.crash import describe_error
from ecs_games.shell.editing.files import library
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.input.prompts import reworded
from ecs_games.shell.input.touch import Touch
from ecs_games.shell.pages.high_scores import ScoresPage, score_lines
from ecs_games.shell.pages.level_grid import level_names, level_tiles
from ecs_games.shell.pages.menu import Choice, Menu, in_columns
from ecs_games.shell.pages.opening import game_page, open_editor
from ecs_games.shell.pages.save_questions import ask_before_replacing, replace_question
from ecs_games.shell.pages.settings import settings_choice
from ecs_games.shell.saves.scores import formatted_table
from ecs_games.shell.saves.slot import SaveSlot
from ecs_games.shell.screen import Line, Screen, Tile
from ecs_games.shell.shelf.preview import Preview
from ecs_games.shell.watched_game import WatchedGame

_PLACES_SHOWN = 3


def opening_page(console: Console, watched: WatchedGame, **options: Any) -> Page:
    """Straight into the game, unless there is a save to ask about. The `options` are those of `game_page`."""
    if options.get("seed") is None and not options.get("bot"):
        has_save = console.progress(watched.game).slot_for(watched).saved
        return (TitlePage if has_save else game_page)(console, watched, **options)
    page = game_page(console, watched, **options)
    autosave = page.session.autosave
    if not (autosave and autosave.slot.saved):
        return page
    # Whoever gives a seed wants that game, and not the saved one.
    console.open(page)
    return replace_question(console, autosave.slot.saved["level"], autosave.allow_replacing, "Play unsaved")


class TitlePage(Menu):
    columns = 32
    stands_alone = True

    def __init__(self, console: Console, watched: WatchedGame, **options: Any) -> None:
        super().__init__(console)
        self._watched, self._options = watched, options
        self._refresh()
        self._preview = Preview(*self._chosen())

    @property
    def _slot(self) -> SaveSlot:
        return self.console.progress(self._watched.game).slot_for(self._watched)

    def _refresh(self) -> None:
        """Read the saves, scores and marks. They change only while another page is on top."""
        console, watched, game = self.console, self._watched, self._watched.game
        self.title, self._is_stale = game.title, False
        self._main = self._ways_to_play()
        self._files = self._other_levels() if watched.is_whole else []
        self._loaded: dict[Path, WatchedGame | None] = {}
        others = [
            Choice(name, partial(self._play_file, path), note, Tile()) for name, path, note in self._files
        ]
        has_choice = len(watched.levels) + len(others) > 1
        self._tiles = level_tiles(console, game, watched.levels, self._play, others) if has_choice else []
        self._tables = [score_lines(formatted_table(console.scores, game, level)) for level in watched.levels]

    def _other_levels(self) -> list[tuple[str, Path, str]]:
        """The endless mode and the levels that the player has painted, each with its name and a note."""
        game = self._watched.game
        painted = [(name, path, "mine") for name, path in library.saved_levels(game).items()]
        if game.endless is None:
            return painted
        return [(library.title_of(game.endless), game.endless, ""), *painted]

    # Choices

    def choices(self) -> list[Choice]:
        if self._is_stale and self.console.pages[-1:] == [self]:
            self._refresh()
            self.selected = 0
        console = self.console
        buttons = [Choice("Scores", self._show_scores, icon="cup")] if any(self._tables) else []
        buttons.append(settings_choice(console))
        if self._way_out:
            buttons.append(
                Choice(self._way_out, self.close, icon="back" if self._way_out == "Back" else "leave")
            )
        return [*self._main, *self._tiles, *in_columns(buttons, len(buttons))]

    def _ways_to_play(self) -> list[Choice]:
        play = partial(self._play, self._first_level())
        if not self._slot.saved:
            return [Choice("Play", play, icon="play")]
        return [
            Choice("Continue", partial(self._open, self._continued), icon="play"),
            Choice("New game", play, icon="restart", beside=True),
        ]

    def _first_level(self) -> int:
        """Where levels follow one another and each is ranked alone, it is the first that is not yet solved."""
        game, levels = self._watched.game, self._watched.levels
        if game.settings.rank.order != "fewest" or game.settings.after_win != "next" or self._slot.saved:
            return 1
        return next((at for at, mark in enumerate(self.console.progress(game).marks(levels), 1) if not mark), 1)

    @property
    def _way_out(self) -> str:
        """The label of the button that closes this page. It is empty if there is nowhere to go."""
        if self in self.console.pages[1:]:
            return "Back"
        return "Quit" if self.console.can_quit else ""

    def _open(self, make: Callable[[], Page | None]) -> None:
        try:
            if page := make():
                self.console.open(page)
        except Exception as error:
            self.console.warn(describe_error(error)[0])
        self._is_stale = True

    def _continued(self) -> Page | None:
        page = game_page(self.console, self._watched, **self._options)
        if loaded := page.session.load():
            page.resume(loaded)
        return page if loaded else None

    def _play(self, first: int) -> None:
        def new_game() -> Page:
            page = game_page(self.console, self._watched, **self._options, first=first)
            if page.session.autosave:
                page.session.autosave.allow_replacing()
            return page

        ask_before_replacing(self.console, self._slot, partial(self._open, new_game))

    def _play_file(self, path: Path) -> None:
        """A painted level with errors in it opens in the editor, which shows them."""
        console, game = self.console, self._watched.game
        try:
            self._open(partial(opening_page, console, self._watched.with_level(path)))
        except LoadError as error:
            if path == game.endless or not console.has_tools:
                console.warn(str(error.problems[0]))
            else:
                open_editor(console, partial(Document, game, path))
                self._is_stale = True

    def _show_scores(self) -> None:
        names = level_names(self._watched.levels) if len(self._tables) > 1 else ["High scores"]
        tables = [(name, lines) for name, lines in zip(names, self._tables, strict=True) if lines]
        self.console.open(ScoresPage(self.console, tables))

    def back(self) -> None:
        if self._way_out:
            self.close()

    def key(self, key: str) -> bool:
        if key == "q" and self.console.can_quit:
            self.console.quit()
            return True
        return super().key(key)

    # Showing

    def _chosen(self) -> tuple[WatchedGame, int]:
        """The game and the level that the selected choice would play."""
        watched, at = self._watched, self.selected - len(self._main)
        if self._is_on_tile:
            if at < len(watched.levels):
                return watched, at + 1
            return self._load(self._files[at - len(watched.levels)][1]) or watched, 1
        saved, names = self._slot.saved, level_names(watched.levels)
        if saved and self.selected == 0 and saved["level"] in names:
            return watched, names.index(saved["level"]) + 1
        return watched, self._first_level()

    def _load(self, path: Path) -> WatchedGame | None:
        if path not in self._loaded:
            try:
                self._loaded[path] = self._watched.with_level(path)
            except LoadError:
                self._loaded[path] = None
        return self._loaded[path]

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if (is_new := self._watched.reload_if_saved(seconds)) or self._is_stale:
            self._refresh()
            self.selected = 0
        if self._preview.choice != (chosen := self._chosen()) or is_new:
            self._preview = Preview(*chosen)
        self._preview.advance(seconds)

    def cannot_draw(self, error: Exception) -> bool:
        self._preview.cannot_draw(error)
        return True

    def lines(self) -> list[Line]:
        """The goal, unless something is wrong."""
        watched = self._preview.choice[0]
        if has_errors(problems := self._watched.problems):
            return [Line(str(next(each for each in problems if each.severity == "error")), "bad")]
        if self._preview.crash:
            return [Line(self._preview.crash[0], "bad")]
        settings = watched.game.blueprint(self._preview.level if self._is_on_tile else None).settings
        return [
            Line(reworded(settings.about, settings, self.console), "dim", rows=3 * self.console.in_terminal)
        ]

    @property
    def _is_on_tile(self) -> bool:
        return 0 <= self.selected - len(self._main) < len(self._tiles)

    def _scores(self) -> tuple[Line, ...]:
        """The scores of the previewed level. If it has none and was not selected, the last that has any."""
        watched, level = self._preview.choice[0], self._preview.level
        table = score_lines(formatted_table(self.console.scores, watched.game, level))
        with_scores = [each for each in zip(self._watched.levels, self._tables, strict=True) if each[1]]
        if not (table or with_scores):
            return ()
        level, table = (level, table) if table or self._is_on_tile else with_scores[-1]
        heading = Line((level.title if self._tiles else "") or "High scores", "warn")
        return heading, *(table[:_PLACES_SHOWN] or [Line("No scores yet", "dim")])

    def screen(self) -> Screen:
        panel = self.panel()._replace(
            place="side" if self.console.in_terminal else "title", notes=self._scores()
        )
        screen = self._preview.screen(self.console.display)
        return replace(screen, panel=panel, hint=self.hint, optional_scene=True)

    @property
    def hint(self) -> str:
        choose, leave = ("A", "B") if self.console.by_pad else ("Enter", "Esc")
        saved = self._slot.saved if self.selected == 0 else None
        doing = f"{choose} to go on from {saved['level']}" if saved else f"{choose} choose"
        return f"{doing}  {leave} {self._way_out.lower()}" if self._way_out else doing

    def touch(self) -> Touch:
        return Touch("", ())
