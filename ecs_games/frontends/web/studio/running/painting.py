"""The level editor inside the studio. Each stroke is written to the project, whose history does the undoing."""

from typing import Protocol

from ecs_games.loading.problems import LoadError
from ecs_games.loading.text import LINE_END
from ecs_games.shell.console import Console
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files.document import Document


class PaintOwner(Protocol):
    can_undo: bool
    can_redo: bool

    def painted(self, file: str, text: str, base: str) -> None: ...
    def undo(self, redo: bool = False) -> None: ...
    def stop_painting(self) -> None: ...


class PaintPage(EditorPage):
    def __init__(self, console: Console, document: Document, owner: PaintOwner) -> None:
        super().__init__(console, document)
        self._owner, self.file = owner, document.path.as_posix()

    def keep_stroke(self) -> None:
        """Write a finished stroke to the project. If the file's format cannot hold it, undo it and say why."""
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
        elif name in ("undo", "redo") and name not in self._unavailable():
            self._owner.undo(redo=name == "redo")
        elif name == "close":
            self._owner.stop_painting()
        else:
            super().run_command(name)
            self.keep_stroke()

    def closed(self) -> None:
        self.tools.release()
        self.keep_stroke()

    def _unavailable(self) -> dict[str, str]:
        reasons = super()._unavailable()
        for name, is_possible in (("undo", self._owner.can_undo), ("redo", self._owner.can_redo)):
            reasons[name] = "" if is_possible else f"There is nothing to {name}"
        return {name: reason for name, reason in reasons.items() if reason}

    def _watch_file(self, seconds: float) -> None:
        """The studio says when the file has changed."""
