"""The page after the shelf: choose a level, while it plays itself."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ecs_games.loading.problems import LoadError
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.editing.menu import SavedPreviews, saved_choices
from ecs_games.shell.pages.opening import game_page, opening_page
from ecs_games.shell.pages.page import Choice, Menu, Page
from ecs_games.shell.pages.save_questions import ask_before_replacing
from ecs_games.shell.saves.slot import SaveSlot
from ecs_games.shell.screen import Screen
from ecs_games.shell.shelf.catalogue import Listing
from ecs_games.shell.shelf.preview import Preview
from ecs_games.shell.watched_game import WatchedGame


def open_game(console: Console, listing: Listing, watched: WatchedGame) -> None:
    """Where there is only one level, there is nothing to choose."""
    # This carries over the levels that were painted for it.
    console.progress(watched.game)
    if len(watched.levels) > 1 or watched.game.endless or saved_choices(console, watched.game):
        console.open(LevelMenu(console, listing, watched))
    else:
        _open(console, partial(opening_page, console, watched))


def _open(console: Console, make: Callable[[], Page | None]) -> None:
    try:
        if page := make():
            console.open(page)
    except Exception as error:
        console.warn(describe_error(error)[0])


class LevelMenu(Menu):
    columns = 26

    def __init__(self, console: Console, listing: Listing, watched: WatchedGame) -> None:
        super().__init__(console)
        self.title, self._watched = watched.game.title, watched
        self._copies = SavedPreviews()
        self._endless: WatchedGame | LoadError | None
        try:
            self._endless = listing.with_level(watched.game.endless) if watched.game.endless else None
        except LoadError as error:
            self._endless = error
        self._preview = Preview(watched)

    def choices(self) -> list[Choice]:
        watched, console, endless = self._watched, self.console, self._endless
        titles = [level.title or f"Level {at}" for at, level in enumerate(watched.levels, 1)]
        rows = enumerate(zip(titles, console.progress(watched.game).marks(watched.levels), strict=True), 1)
        levels = [Choice(title, partial(self._play, at), mark) for at, (title, mark) in rows]
        if isinstance(endless, WatchedGame):
            levels.append(
                Choice(
                    endless.levels[0].title, partial(_open, console, partial(opening_page, console, endless))
                )
            )
        elif endless:
            levels.append(Choice("Endless", partial(console.warn, str(endless.problems[0]))))
        return [*self._offer(), *levels, *saved_choices(console, watched.game), self.back_choice]

    @property
    def _slot(self) -> SaveSlot:
        return self.console.progress(self._watched.game).slot_for(self._watched)

    def _offer(self) -> list[Choice]:
        choice = Choice("Continue", partial(_open, self.console, self._continued), icon="play")
        return [choice] if self._slot.saved else []

    def _continued(self) -> Page | None:
        page = game_page(self.console, self._watched)
        if loaded := page.session.load():
            page.resume(loaded)
        return page if loaded else None

    def _play(self, first: int) -> None:
        def new_game() -> Page:
            page = game_page(self.console, self._watched, first=first)
            if page.session.autosave:
                page.session.autosave.allow_replacing()
            return page

        ask_before_replacing(self.console, self._slot, partial(_open, self.console, new_game))

    def _chosen(self) -> tuple[WatchedGame, int]:
        """What the selected row would play."""
        watched, row = self._watched, self.selected - len(self._offer())
        beyond = row - len(watched.levels)
        if beyond == 0 and isinstance(self._endless, WatchedGame):
            return self._endless, 1
        if saved := self._copies.preview_of(watched.game, beyond - bool(self._endless)):
            return saved, 1
        return watched, min(max(row + 1, 1), len(watched.levels))

    def key(self, key: str) -> bool:
        if key == "q" and self.console.can_quit:
            self.console.quit()
            return True
        return super().key(key)

    def advance(self, seconds: float) -> None:
        if self._preview.choice != (chosen := self._chosen()):
            self._preview = Preview(*chosen)
        self._preview.advance(seconds)

    def cannot_draw(self, error: Exception) -> bool:
        self._preview.cannot_draw(error)
        return True

    def screen(self) -> Screen:
        notes = self._preview.notes(self.console.scores, of_level=True)
        panel = self.panel()._replace(place="side", notes=notes)
        return replace(
            self._preview.screen(self.console.display), panel=panel, hint=self.hint, optional_scene=True
        )
