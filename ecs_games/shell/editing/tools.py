"""What a stroke does to a document, with each tool. The mouse, a finger and the keys all make strokes."""

from typing import NamedTuple

from ecs_games.components import Cell
from ecs_games.scene.camera.view import Area
from ecs_games.shell.editing import regions
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.editing.files.draft import Draft

MIRRORS = {"off": (False, False), "left-right": (True, False), "up-down": (False, True), "both": (True, True)}
_SHAPES = {"line": regions.line, "box": regions.box, "block": regions.block}


class Clip(NamedTuple):
    width: int
    height: int
    chars: str


class _FloatingSelection(NamedTuple):
    """A clip that has just been put down. Until something else changes, moving it uncovers what it hid."""

    clip: Clip
    area: Area
    under: Draft
    result: Draft


class _Stroke(NamedTuple):
    start: Cell
    last: Cell
    char: str
    before: Draft
    carried: _FloatingSelection | None = None


class Tools:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tool = self._painter = "draw"
        self.brush = min(1, len(document.brushes) - 1)
        self.mirror = "off"
        self.selection: Area | None = None
        self.clipboard: Clip | None = None
        self._floating: _FloatingSelection | None = None
        self._stroke: _Stroke | None = None

    @property
    def is_down(self) -> bool:
        return self._stroke is not None

    @property
    def needs_two_ends(self) -> bool:
        return self.tool in (*_SHAPES, "select")

    def choose(self, tool: str) -> None:
        self.release()
        self.tool, self.selection = tool, self.selection if tool == "select" else None
        self._painter = tool if tool in ("draw", "fill", *_SHAPES) else self._painter

    def choose_brush(self, brush: int) -> None:
        """Whoever picks a brush means to paint, so it also brings back the last tool that does."""
        self.brush = brush % len(self.document.brushes)
        self.choose(self._painter)

    def pick(self, char: str) -> None:
        if (brush := self.document.brush_for(char)) is not None:
            self.choose_brush(self.document.brushes.index(brush))

    def next_mirror(self) -> None:
        names = [*MIRRORS, "off"]
        self.mirror = names[names.index(self.mirror) + 1]

    # A stroke

    def press(self, cell: Cell, erase: bool = False) -> None:
        document = self.document
        if self.tool == "pick":
            self.pick(document.char_at(cell))
            return
        document.begin_change()
        char, carried = document.brushes[0 if erase else self.brush], None
        if self.tool == "paste" and self.clipboard:
            carried = _FloatingSelection(self.clipboard, self.paste_area(cell), document.draft, document.draft)
        elif self.tool == "select" and self.selection and self.selection.holds(cell):
            carried = self._lift(self.selection)
        self._stroke = _Stroke(cell, cell, char, document.draft, carried)
        if self.tool == "fill":
            self.paint(regions.connected(document, cell), char)
        self._reach(self._stroke, cell)

    def drag(self, cell: Cell) -> None:
        if (stroke := self._stroke) and cell != stroke.last:
            self._reach(stroke, cell)
            self._stroke = stroke._replace(last=cell)

    def jump(self, cell: Cell) -> None:
        """The pointer has come back onto the board here, and drew no line on its way."""
        if self._stroke and self.tool == "draw":
            self._stroke = self._stroke._replace(last=cell)
            self.paint([cell], self._stroke.char)
        self.drag(cell)

    def release(self) -> None:
        if self._stroke and self.tool == "paste":
            self.tool = "select"
        self._stroke = None

    def cancel(self) -> bool:
        """Take back the stroke in hand, or else drop the selection. False if there was neither."""
        had_something = bool(self._stroke or self.selection or self.tool == "paste")
        if self._stroke:
            self.document.draft = self._stroke.before
        self._stroke, self.selection = None, None
        self.tool = "select" if self.tool == "paste" else self.tool
        return had_something

    def _reach(self, stroke: _Stroke, cell: Cell) -> None:
        if carried := stroke.carried:
            area = carried.area
            dx, dy = cell[0] - stroke.start[0], cell[1] - stroke.start[1]
            self._put_down(carried, area._replace(left=area.left + dx, top=area.top + dy))
        elif self.tool == "select":
            self.selection, self._floating = Area.between(stroke.start, cell), None
        elif self.tool == "draw":
            self.paint(regions.line(stroke.last, cell), stroke.char)
        elif self.tool in _SHAPES:
            # A shape is really painted as it is dragged, each time over the picture as it was.
            self.document.draft = stroke.before
            self.paint(_SHAPES[self.tool](stroke.start, cell), stroke.char)

    def paint(self, cells: list[Cell], char: str) -> None:
        self.document.paint(cells, char, *MIRRORS[self.mirror])

    # The selection

    def paste_area(self, cell: Cell) -> Area:
        """It is held by its middle."""
        width, height = self.clipboard[:2] if self.clipboard else (1, 1)
        return Area(cell[0] - width // 2, cell[1] - height // 2, width, height)

    def copy(self) -> None:
        self.clipboard = self._clip(self.selection) if self.selection else self.clipboard

    def cut(self) -> None:
        if self.selection:
            self.copy()
            self.erase(self.selection[:2])

    def erase(self, cell: Cell) -> None:
        """The selection, or with none, this cell."""
        self.release()
        self.document.begin_change()
        if self.selection:
            self.document.draft = self._lift(self.selection).under
            self.selection = None
        else:
            self.paint([cell], self.document.brushes[0])

    def _clip(self, area: Area) -> Clip:
        return Clip(area.width, area.height, "".join(map(self.document.char_at, area.cells())))

    def _lift(self, area: Area) -> _FloatingSelection:
        document, before = self.document, self.document.draft
        if self._floating and self._floating.result == before:
            return self._floating
        clip = self._clip(area)
        document.put(dict.fromkeys(area.cells(), document.brushes[0]))
        under, document.draft = document.draft, before
        return _FloatingSelection(clip, area, under, before)

    def _put_down(self, carried: _FloatingSelection, area: Area) -> None:
        document = self.document
        if self.tool == "select" and area == carried.area:
            document.draft = carried.result
        else:
            document.draft = carried.under
            document.put(dict(zip(area.cells(), carried.clip.chars, strict=True)))
        self._floating = carried._replace(area=area, result=document.draft)
        self.selection = area.within(Area(0, 0, *document.size))
