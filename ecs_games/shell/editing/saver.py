"""Save a document, and ask first wherever something could be lost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from ecs_games.loading.problems import LoadError
from ecs_games.shell.console import Console
from ecs_games.shell.editing import library
from ecs_games.shell.editing.document import Document
from ecs_games.shell.pages.page import Question

Action = Callable[[], object]


def _nothing() -> None:
    pass


class Saver:
    def __init__(self, console: Console, document: Document) -> None:
        self._console, self._document = console, document
        self._allowed: set[Path] = set()
        """The guarded files that the player has already said to overwrite."""

    def save(self, then: Action = _nothing) -> None:
        document, name = self._document, self._document.path.name
        if document.changed_outside():
            title, words = "Changed outside", f"{name} has been changed by another program since it was opened."
        elif document.path in self._allowed:
            title = words = ""
        elif library.came_with(document.game, document.path) and document.path.exists():
            title, words = "Save a copy?", f"{name} came with {document.game.title}."
        else:
            title, words = "Read-only", f"{name} is marked read-only." * document.is_read_only()
        if not words:
            self._write(document.path, then)
            return
        answers: dict[str, Action] = {
            "Save as a copy": lambda: self._write(self._copy(), then),
            "Overwrite it": partial(self._overwrite, then),
            "Cancel": _nothing,
        }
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
        if self._document.unsaved:
            path = library.free_path(self._document.game, self._document.path.name)
            self._write(path, lambda: self._console.warn(f"your unsaved level is kept as {path}"))

    def _copy(self) -> Path:
        game, path = self._document.game, self._document.path
        if library.came_with(game, path):
            return library.free_path(game, path.name)
        copies = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
        return next(each for each in copies if not each.exists())

    def _overwrite(self, then: Action) -> None:
        self._allowed.add(self._document.path)
        self._write(self._document.path, then)

    def _write(self, path: Path, then: Action) -> None:
        game, console = self._document.game, self._console
        is_in_library = path.is_relative_to(library.folder_of(game))
        if is_in_library:
            # If it cannot be made, the write says so.
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._document.save(path)
        except LoadError as error:
            here, there = Path(path.name).absolute(), library.free_path(game, path.name)
            answers: dict[str, Action] = {"Save among my levels": partial(self._write, there, then)}
            if is_in_library:
                answers = (
                    {} if here.exists() else {"Save in the current folder": partial(self._write, here, then)}
                )
            console.open(Question(console, "Not saved", str(error), answers | {"Back": _nothing}))
            return
        console.notify(
            f"Saved, and listed under {game.title}  {path}" if is_in_library else f"Saved {path}", 3.0
        )
        then()
