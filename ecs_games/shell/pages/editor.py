"""The level editor."""

from dataclasses import replace
from itertools import count

from ecs_games.components import COMPASS, Camera, Cell, Look
from ecs_games.loading.problems import LoadError, Problem
from ecs_games.scene.poses import pose_of
from ecs_games.scene.scene import Segment
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.document import Document, Draft
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.page import Page, Question
from ecs_games.shell.problem_display import crash_panel, line_for, marks_for
from ecs_games.shell.screen import Item, Line, Mark, Panel, Pointer, Popup, Screen, cells_between
from ecs_games.shell.scroller import Scroller
from ecs_games.shell.watched_game import WatchedGame
from ecs_games.systems.render import render_looks

_MIRRORS = {
    "off": (False, False),
    "left-right": (True, False),
    "up-down": (False, True),
    "both": (True, True),
}
_HINT = (
    "Drag paint  Right-drag erase  Tab brush  M mirror  Shift+arrows resize  "
    "Z undo  Y redo  S save  Enter play  Esc quit"
)
_QUIET_SECONDS = 0.08
_WHEEL_CELLS = 3


class EditorPage(Page):
    def __init__(self, console: Console, document: Document, index: int = 1) -> None:
        super().__init__(console)
        self.document, self._index = document, index
        self.brush = min(1, len(document.brushes) - 1)
        self.cursor: Cell = (0, 0)
        self._scroller = Scroller()
        self._mirror = 0
        self._stroke: Cell | None = None
        self._drawn: Draft | None = None
        self._checked: Draft | None = None
        self._problems: list[Problem] = []
        self._quiet = _QUIET_SECONDS
        self._crash: list[str] = []
        self._undrawable: Draft | None = None

    def key(self, key: str) -> bool:
        document, shift = self.document, self.console.is_held("shift")
        if key in COMPASS and shift:
            document.begin_change()
            document.resize(*COMPASS[key])
        elif key in COMPASS:
            self.cursor = (self.cursor[0] + COMPASS[key][0], self.cursor[1] + COMPASS[key][1])
        elif key in ("space", "backspace", "delete"):
            document.begin_change()
            self._paint(self.cursor, erase=key != "space")
        elif key == "tab":
            self.brush = (self.brush + (-1 if shift else 1)) % len(document.brushes)
        elif key == "m":
            self._mirror = (self._mirror + 1) % len(_MIRRORS)
        elif key in ("z", "y"):
            document.undo() if key == "z" and not shift else document.redo()
        elif key == "s":
            self._save()
        elif key == "enter":
            self._try_out()
        elif key in ("escape", "q"):
            self.console.quit()
        else:
            return False
        width, height = document.size
        self.cursor = (min(max(self.cursor[0], 0), width - 1), min(max(self.cursor[1], 0), height - 1))
        if key in (*COMPASS, "space", "backspace", "delete"):
            self._scroller.mouse, self._scroller.held = None, False
            self._scroller.reveal(self.cursor)
        if key in COMPASS and self.console.is_held("space"):
            self._paint(self.cursor)
        return True

    def key_repeat(self, key: str) -> None:
        if key in (*COMPASS, "z", "y"):
            self.key(key)

    def pointer(self, pointer: Pointer) -> None:
        cell, (width, height) = pointer.cell, self.document.size
        cell = cell if cell and cell[0] < width and cell[1] < height else None
        self.cursor = cell or self.cursor
        scroller = self._scroller
        scroller.mouse = pointer.spot
        if pointer.kind != "scroll":
            scroller.held = pointer.kind in ("press", "drag")
        if pointer.kind == "scroll" and scroller.view and cell:
            sideways = pointer.ctrl or self.console.is_held("shift")
            scroller.wheel(_WHEEL_CELLS if pointer.secondary else -_WHEEL_CELLS, sideways)
            return
        if pointer.kind == "scroll":
            self.brush = (self.brush + (1 if pointer.secondary else -1)) % len(self.document.brushes)
        elif pointer.kind == "press" and pointer.item is not None:
            self.brush = pointer.item
        elif pointer.kind == "press":
            self.document.begin_change()
        if cell is None or pointer.kind not in ("press", "drag"):
            self._stroke = None
            return
        for each in cells_between(self._stroke or cell, cell):
            self._paint(each, erase=pointer.secondary)
        self._stroke = cell

    def interrupt(self) -> None:
        self._scroller.mouse, self._scroller.held = None, False

    def advance(self, seconds: float) -> None:
        self._scroller.advance(seconds)
        self.cursor = self._scroller.under_mouse() or self.cursor
        # Checking a large level takes a moment, so it waits for the brush to rest.
        self._quiet += seconds
        if self._checked != self.document.draft and self._quiet >= _QUIET_SECONDS:
            if self._checked is not None and self.document.unsaved:
                self.console.notify("", 0)
            self._checked, self._problems = self.document.draft, self.document.problems()

    def objects_to_quitting(self) -> bool:
        if self.document.unsaved and not isinstance(self.console.pages[-1], Question):
            answers = {"Save and quit": lambda: self._save(then_quit=True), "Keep editing": lambda: None}
            words = f"{self.document.path.name} has changes that are not saved."
            self.console.open(
                Question(self.console, "Save?", words, answers | {"Quit without saving": self.close})
            )
        return self.document.unsaved

    def _paint(self, cell: Cell, erase: bool = False) -> None:
        self._quiet = 0.0
        char = self.document.brushes[0 if erase else self.brush]
        self.document.paint(cell, char, *list(_MIRRORS.values())[self._mirror])

    def _save(self, then_quit: bool = False) -> None:
        document = self.document

        def write(as_copy: bool = False) -> None:
            copies = (document.path.with_stem(f"{document.path.stem}-{number}") for number in count(2))
            try:
                document.save(next(path for path in copies if not path.exists()) if as_copy else None)
            except LoadError as error:
                self.console.open(Question(self.console, "Not saved", str(error), {"Back": lambda: None}))
                return
            self.console.notify(f"Saved {document.path}", 2.0)
            if then_quit:
                self.close()

        if not document.changed_outside():
            write()
            return
        answers = {
            "Save as a copy": lambda: write(as_copy=True),
            "Overwrite it": write,
            "Cancel": lambda: None,
        }
        words = f"{document.path.name} has been changed by another program since it was opened."
        self.console.open(Question(self.console, "Changed outside", words, answers))

    def _try_out(self) -> None:
        document = self.document
        try:
            watched = WatchedGame(document.game, document.path, self._index, document.draft.text)
            self.console.open(GamePage(self.console, watched, trial=True))
        except LoadError as error:
            self.console.notify(f"Mend this first: {error.problems[0].message}", 3.0)
        except Exception as error:
            self.console.warn(describe_error(error)[0])

    def cannot_draw(self, error: Exception) -> bool:
        """The work can still be saved, and any change to it, such as an undo, is drawn afresh."""
        self._crash, self._undrawable, self._drawn = describe_error(error), self.document.draft, None
        self.console.report_crash(self._crash)
        return True

    def screen(self) -> Screen:
        document = self.document
        title = document.path.name + " (not saved)" * document.unsaved
        if self._undrawable == document.draft:
            return Screen(None, title, "Z undo  S save  Esc quit", crash_panel(self._crash))
        if self._drawn != document.draft:
            self._drawn = document.draft
            self._world = document.game.world(document.level(), started=False)
            self._labels = self._label_the_unseen()
        marks = marks_for(self._problems)
        width, height = document.size
        facts = (
            Line("Size", "dim", f"{width} x {height}"),
            Line("Cell", "dim", f"{self.cursor[0]}, {self.cursor[1]}"),
        )
        notes = [line_for(problem) for problem in self._problems[:3]]
        panel = Panel(
            lines=(*facts, Line("Mirror", "dim", list(_MIRRORS)[self._mirror])),
            items=tuple(map(self._item, document.brushes)),
            selected=self.brush,
            notes=tuple(notes) or (Line("No problems", "dim"),),
            place="side",
            columns=26,
        )
        self._scroller.fit(self._world.board, self.console.display, self.cursor)
        view = self._scroller.view
        scene = replace(render_looks(self._world, 0.05, view), grid=True, overlays=self._room_borders())
        hint = f"Wheel scroll  {_HINT}" if view else _HINT
        return Screen(scene, title, hint, panel, (*marks, Mark(self.cursor, "white")), popups=self._labels)

    def _room_borders(self) -> tuple[Segment, ...]:
        """In a terminal they would hide the cells on both sides."""
        camera, (width, height) = self._world.find_resource(Camera), self.document.size
        if not (camera and camera.rooms and camera.size) or self.console.in_terminal:
            return ()
        across, down = camera.size
        return (
            *(Segment(x, 0, x, height, "gold", 0.08) for x in range(across, width, across)),
            *(Segment(0, y, width, y, "gold", 0.08) for y in range(down, height, down)),
        )

    def _item(self, char: str) -> Item:
        stacks = self.document.legend.entries.get(char, ((),))
        name = "next in turn" if len(stacks) > 1 else " + ".join(kind.name for kind in stacks[0]) or "floor"
        name = name.replace("_", " ")
        looks = [look for kind in stacks[0] if (look := kind.find(Look))]
        return Item(
            name, char, pose_of(self._world, looks[-1], seconds=0.05)._replace(size=1.0) if looks else None
        )

    def _label_the_unseen(self) -> tuple[Popup, ...]:
        """A marker has no look, and a stray character is no kind, so each is shown as itself."""
        document = self.document

        def is_unseen(char: str) -> bool:
            known = document.legend.canonical(char)
            stack = document.stack_of(known or " ")
            return known is None or (bool(stack) and Look not in {type(e) for k in stack for e in k.components})

        unseen = set(filter(is_unseen, set("".join(row.cells for row in document.draft.rows)) - {"\u00a0"}))
        rows = enumerate(row.cells for row in document.draft.rows)
        return tuple(Popup(x, y, char) for y, row in rows for x, char in enumerate(row) if char in unseen)
