"""Keep a document and its file in step, and ask first wherever something could be lost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from ecs_games.loading.problems import LoadError
from ecs_games.play.filesystem import saved_message
from ecs_games.shell.console import Console
from ecs_games.shell.editing.files import library
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.editing.files.round_trip import WouldChangeError
from ecs_games.shell.pages.menu import Question

Action = Callable[[], object]
_POLL_SECONDS = 0.2


def _nothing() -> None:
    pass


class Saver:
    def __init__(self, console: Console, document: Document, on_reload: Action) -> None:
        self._console, self._document, self._on_reload = console, document, on_reload
        self._allowed: set[Path] = set()
        """The guarded files that the player has already said to overwrite."""
        self._since_poll = 0.0
        self._seen: bytes | None = None
        self._handled: tuple[bytes | None, bool] | None = None
        """The last outside change that was dealt with, and whether there was unsaved work then."""

    def watch(self, seconds: float) -> None:
        """Reload a file that another program has changed, unless that would drop unsaved work."""
        self._since_poll += seconds
        if self._since_poll < _POLL_SECONDS:
            return
        document, self._since_poll = self._document, 0.0
        before, self._seen = self._seen, document.file.outside_change()
        # A text editor may save in several steps, so wait until the file is the same twice running.
        if self._seen is None or self._seen != before:
            self._handled = None
        elif self._handled != (self._seen, document.unsaved):
            self._handled = self._seen, document.unsaved
            if document.unsaved:
                self._console.notify(f"{document.path.name} has changed outside. Save will ask what to keep")
            else:
                self._reload()

    def save(self, then: Action = _nothing) -> None:
        document, name = self._document, self._document.path.name
        answers: dict[str, Action] = {"Save as a copy": lambda: self._write(self._copy(), then)}
        is_guarded = document.path not in self._allowed
        if document.file.outside_change() is not None:
            title = "Changed outside"
            words = f"{name} has been changed by another program.\nReload drops your changes."
            answers["Reload"] = self._reload
        elif is_guarded and library.is_installed(document.game, document.path) and document.path.exists():
            title, words = "Save a copy?", f"{name} came with {document.game.title}."
        elif is_guarded and document.file.is_read_only():
            title, words = "Read-only", f"{name} is marked read-only."
        else:
            self._write(document.path, then)
            return
        answers |= {"Overwrite it": partial(self._overwrite, then), "Cancel": _nothing}
        self._console.open(Question(self._console, title, words, answers))

    def ask_before(self, going: Action, verb: str) -> None:
        answers: dict[str, Action] = {
            f"Save and {verb}": partial(self.save, going),
            "Keep editing": _nothing,
            f"{verb.title()} without saving": going,
        }
        words = f"{self._document.path.name} has changes that are not saved."
        self._console.open(Question(self._console, "Save?", words, answers))

    def rescue(self) -> None:
        if not self._document.unsaved:
            return
        path, text = self._rescued()
        self._make_folder(path)
        try:
            self._document.file.write(text, path)
        except LoadError as error:
            self._console.warn(f"your unsaved level could not be kept: {error}")
        else:
            self._console.warn(f"your unsaved level is kept as {path}")

    def _rescued(self) -> tuple[Path, str]:
        """With nobody to ask, a new file that is only nearly right is better than none."""
        document = self._document
        whole = library.free_path(document.game, document.path.name)
        alone = library.free_path(document.game, document.path.stem + ".txt")
        with suppress(WouldChangeError):
            return whole, document.written().text
        with suppress(WouldChangeError):
            return alone, document.text_alone(alone)
        return whole, document.draft.text

    def _reload(self) -> None:
        name = self._document.path.name
        try:
            self._document.reload()
        except LoadError as error:
            problem = error.problems[0]
            self._console.notify(f"Not reloaded: {name}:{problem.spot.line}: {problem.message}", 10.0)
        else:
            self._console.notify(f"Reloaded {name}", 2.0)
            self._on_reload()

    def _copy(self, suffix: str = "") -> Path:
        game, path = self._document.game, self._document.path
        path = path.with_suffix(suffix or path.suffix)
        if library.is_installed(game, path):
            return library.free_path(game, path.name)
        return library.first_free(path.with_stem(f"{path.stem}-{number}") for number in count(2))

    def _overwrite(self, then: Action) -> None:
        self._allowed.add(self._document.path)
        self._write(self._document.path, then)

    def _is_in_library(self, path: Path) -> bool:
        return path.is_relative_to(library.folder_of(self._document.game))

    def _make_folder(self, path: Path) -> None:
        if self._is_in_library(path):
            # If it cannot be made, the write says so.
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)

    def _write(self, path: Path, then: Action, alone: bool = False) -> None:
        document, console = self._document, self._console
        self._make_folder(path)
        try:
            (document.save_alone if alone else document.save)(path)
        except WouldChangeError as error:
            words, answers = f"{path.name}: {error.problems[0].message}", self._offer_alone(then)
        except LoadError as error:
            words, answers = str(error), self._offer_elsewhere(path, then, alone)
        else:
            listed = f"Saved, and listed under {document.game.title}  {path}"
            console.notify(listed if self._is_in_library(path) else saved_message(path), 3.0)
            if alone:
                self._on_reload()
            then()
            return
        console.open(Question(console, "Not saved", words, answers | {"Back": _nothing}))

    def _offer_alone(self, then: Action) -> dict[str, Action]:
        try:
            self._document.text_alone(self._copy(".txt"))
        except WouldChangeError:
            return {}
        return {"Save in a file of its own": lambda: self._write(self._copy(".txt"), then, alone=True)}

    def _offer_elsewhere(self, path: Path, then: Action, alone: bool) -> dict[str, Action]:
        if not self._is_in_library(path):
            there = library.free_path(self._document.game, path.name)
            return {"Save among my levels": partial(self._write, there, then, alone)}
        here = Path(path.name).absolute()
        return {} if here.exists() else {"Save in the current folder": partial(self._write, here, then, alone)}
