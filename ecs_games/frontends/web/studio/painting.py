"""The level editor inside the studio. Each stroke goes to the store, and undo is the store's."""

from typing import Protocol

from ecs_games.loading.problems import LoadError
from ecs_games.loading.text import LINE_END
from ecs_games.shell.console import Console
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files.document import Document


class Owner(Protocol):
    def painted(self, file: str, text: str, base: str) -> None: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...
    def can_travel(self) -> tuple[bool, bool]:
        """Whether there is something to undo, and something to redo."""

    def stop_painting(self) -> None: ...


class PaintPage(EditorPage):
    def __init__(self, console: Console, document: Document, owner: Owner) -> None:
        super().__init__(console, document)
        self._owner, self.file = owner, document.path.as_posix()

    def keep_stroke(self) -> None:
        """One that the file has no way to hold is taken back, with the reason."""
        document = self.document
        if self.tools.is_down or not document.unsaved:
            return
        base = document.file.text
        try:
            document.save()
        except LoadError as error:
            self.console.notify(f"That cannot be kept: {error.problems[0].message}")
            document.undo()
            self._fit_tools()
        else:
            self._owner.painted(self.file, LINE_END.sub("\n", document.file.text), LINE_END.sub("\n", base))

    def reload(self) -> None:
        self.document.reload()
        self._fit_tools()

    def run_command(self, name: str) -> None:
        self.tools.release()
        self.keep_stroke()
        if name == "save":
            self.console.notify("Each stroke is kept as you make it", 2.0)
        elif name in ("undo", "redo", "close") and name not in self._unavailable():
            {"undo": self._owner.undo, "redo": self._owner.redo, "close": self._owner.stop_painting}[name]()
        else:
            super().run_command(name)
            self.keep_stroke()

    def closed(self) -> None:
        self.tools.release()
        self.keep_stroke()

    def _unavailable(self) -> dict[str, str]:
        reasons = super()._unavailable()
        for name, is_possible in zip(("undo", "redo"), self._owner.can_travel(), strict=True):
            reasons[name] = "" if is_possible else f"There is nothing to {name}"
        return {name: reason for name, reason in reasons.items() if reason}

    def _watch_file(self, seconds: float) -> None:
        """The studio says when the file has changed."""
