"""One project's files. Every change to them is made here, and is in the browser's storage at once.

Tabs share that storage. So each change begins by reading it again, and never overwrites another tab's.
"""

import time

from ecs_games.frontends.web.studio.projects.history import History
from ecs_games.frontends.web.studio.projects.names import Files, RefusedError, clashes, is_file_name, is_text
from ecs_games.frontends.web.studio.projects.storage import FILES, HISTORIES, Storage, merged
from ecs_games.loading.finding import GAME_FILE, GAME_SCRIPT
from ecs_games.loading.problems import LoadError
from ecs_games.loading.text import LINE_END, decode

FOLDER_NOTE = "folder"


def text_of(name: str, content: bytes) -> str | None:
    """As the editor shows it, or None if it is not text."""
    try:
        return LINE_END.sub("\n", decode(content, name).text) if is_text(name) else None
    except LoadError:
        return None


class Project:
    """A stored name that begins with a dot is a note about the project, and not one of its files."""

    def __init__(self, storage: Storage, name: str) -> None:
        self._storage, self.name = storage, name
        self.files = Files()
        """As this tab last saw them."""
        self.refresh()

    @property
    def folder(self) -> str:
        """The folder to run it in. A game such as `pong/pong.py` needs its first one, even after a rename."""
        original = self.note(FOLDER_NOTE)
        is_needed = f"{original}.py" in self.files and self.files.keys().isdisjoint((GAME_FILE, GAME_SCRIPT))
        return original if original and is_needed and "/" not in original else self.name

    def refresh(self) -> None:
        names = filter(is_file_name, self._storage.names_under(self._key("")))
        self.files = {name: self._read(name) or b"" for name in names}

    def text(self, name: str) -> str | None:
        return text_of(name, self.files[name]) if name in self.files else None

    def note(self, name: str) -> str | None:
        content = self._read(f".{name}")
        return None if content is None else content.decode(errors="replace")

    def set_note(self, name: str, value: str | None) -> None:
        if value is None:
            self._storage.remove(self._key(f".{name}"))
        else:
            self._put(f".{name}", value.encode())

    def add(self, name: str, content: bytes) -> None:
        self._check_new_name(name)
        self._storage.remove(self._key(name, HISTORIES))
        self._put(name, content)

    def write(self, name: str, text: str, base: str, cause: str) -> None:
        """`base` is the text that the change was made to."""
        text = text.replace("\0", "").encode(errors="replace").decode()
        history = self.history(name)
        # If another tab has deleted the file meanwhile, this brings it back.
        text = text if self._read(name) is None else merged(base, text, history.text)
        if text != history.text:
            history.change(text, cause, time.time())
        self._save_text(name, history)

    def undo(self, name: str, redo: bool = False) -> None:
        history = self.history(name)
        if history.undos or history.redos:
            history.redo() if redo else history.undo()
            self._save_text(name, history)

    def history(self, name: str) -> History:
        text = text_of(name, self._read(name) or b"")
        return History(text or "", self._storage.get(self._key(name, HISTORIES)))

    def rename(self, name: str, new: str) -> None:
        self._check_new_name(new, but=name)
        self._storage.move({self._key(name, each): self._key(new, each) for each in (FILES, HISTORIES)})
        self.refresh()

    def delete(self, name: str) -> None:
        for each in (FILES, HISTORIES):
            self._storage.remove(self._key(name, each))
        self.refresh()

    def rename_project(self, new: str) -> None:
        self._storage.move({self._key(name, each): f"{each}{new}/{name}" for each, name in self._all_keys()})
        self.name = new

    def delete_project(self) -> None:
        for each, name in self._all_keys():
            self._storage.remove(self._key(name, each))

    def _all_keys(self) -> list[tuple[str, str]]:
        under = self._storage.names_under
        return [(each, name) for each in (FILES, HISTORIES) for name in under(self._key("", each))]

    def _check_new_name(self, name: str, but: str = "") -> None:
        if not is_file_name(name):
            raise RefusedError(
                'A name begins with a letter or a digit, and has none of \\ : * ? " < > | in it.'
            )
        self.refresh()
        if clashes(name, self.files.keys() - {but}):
            raise RefusedError(f"There is already a file or a folder called {name}. Choose another name.")

    def _save_text(self, name: str, history: History) -> None:
        self._put(name, history.text.encode())
        self._storage.put(self._key(name, HISTORIES), history.to_json())

    def _key(self, name: str, prefix: str = FILES) -> str:
        return f"{prefix}{self.name}/{name}"

    def _read(self, name: str) -> bytes | None:
        value = self._storage.get(self._key(name))
        return None if value is None else value.encode("latin-1", errors="replace")

    def _put(self, name: str, content: bytes) -> None:
        self._storage.put(self._key(name), content.decode("latin-1"))
        if is_file_name(name):
            self.files[name] = self._read(name) or b""
