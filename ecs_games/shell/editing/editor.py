"""The level editor's page. It turns keys and the pointer into strokes and commands."""

from dataclasses import replace

from ecs_games.components import COMPASS, Camera, Cell
from ecs_games.loading.problems import Problem
from ecs_games.scene.camera.view import Area, Point
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.editing import guides
from ecs_games.shell.editing.actions import EditorActions
from ecs_games.shell.editing.checker import Checker
from ecs_games.shell.editing.commands import BY_KEY, COMMANDS, shortcut_of
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.editing.files.draft import Draft
from ecs_games.shell.editing.renderer import DraftRenderer
from ecs_games.shell.editing.toolbox import Entry, ToolboxItems
from ecs_games.shell.editing.tools import MIRRORS
from ecs_games.shell.input.touch import BACK, Control, Touch
from ecs_games.shell.pages.menu import menu_key
from ecs_games.shell.problem_display import crash_panel
from ecs_games.shell.screen import Pointer, Screen

_WHEEL_CELLS = 3


class EditorPage(EditorActions):
    def __init__(self, console: Console, document: Document) -> None:
        super().__init__(console, document)
        self.checker = Checker(document)
        self._items = ToolboxItems(self.tools, self.checker, self._unsupported)
        self._renderer: DraftRenderer | None = None
        self._pointed_at: Entry | None = None
        self._grabbed: Point | None = None
        """The point of the board that is being dragged along."""
        self._left_board = False
        """The stroke has left the board."""
        self._crash: list[str] = []
        self._undrawable: Draft | None = None

    def _use(self, entry: Entry) -> None:
        sort, at = entry
        if sort == "command":
            self.run_command(self._items.commands[at])
        elif sort == "problem":
            self._go_to(self.checker.problems[at])
        elif sort == "more":
            self._items.scroll_to(at)
        else:
            self.tools.choose_brush(at)

    def _go_to(self, problem: Problem) -> None:
        self.cursor = problem.cell or self.cursor
        self._move_cursor(0, 0)
        self._scroller.reveal(self.cursor, margin=max(self.document.size))
        self.console.notify(problem.message, 4.0)

    # The keys

    def key(self, key: str) -> bool:
        tools, shift, legend = self.tools, self.console.is_held("shift"), self.document.legend.entries
        self._pointed_at = None
        self.checker.postpone()
        if key in COMPASS and shift:
            self.run_command(BY_KEY[f"shift+{key}"])
        elif key in COMPASS:
            self._move_cursor(*COMPASS[key])
            tools.drag(self.cursor)
        elif key in ("space", "backspace", "delete"):
            self._move_cursor(0, 0)
            self.console.clear_notice()
            if key == "space":
                self._press_space()
            else:
                tools.erase(self.cursor)
        elif key == "tab":
            tools.choose_brush(tools.brush + (-1 if shift else 1))
        elif key == "f8" and (problem := self._items.next_problem(self.cursor)):
            self._go_to(problem)
        elif menu_key(key) == "escape":
            if not tools.cancel():
                self.run_command("solve" if self._solve_task else "close")
        elif key not in BY_KEY:
            return False
        elif self.console.is_held("ctrl") or not (key in legend or key.upper() in legend):
            # Otherwise it depends on the letter's case, which `character` is about to tell.
            self.run_command("redo" if key == "z" and shift else BY_KEY[key])
        return True

    def character(self, char: str) -> None:
        legend = self.document.legend.entries
        if char.isspace() or self.console.is_held("ctrl"):
            return
        if char in legend or char.lower() not in BY_KEY:
            self.tools.pick(char)
        elif char.swapcase() in legend:
            self.run_command(BY_KEY[char.lower()])

    def key_repeat(self, key: str) -> None:
        if key in (*COMPASS, "z", "y"):
            self.key(key)

    def touch(self) -> Touch:
        """The toolbox has every command, unless an error has taken its place."""
        if self._undrawable == self.document.draft:
            return Touch("", (BACK, Control("z", "Undo")))
        return Touch(self._hint(), ())

    def key_up(self, key: str) -> None:
        if key == "space" and not self.tools.needs_two_ends:
            self.tools.release()

    def _press_space(self) -> None:
        """A shape takes a press at each end, since most terminals cannot tell that a key is held."""
        if self.tools.is_down:
            self.tools.release()
        elif self.tools.tool != "pan":
            self.tools.press(self.cursor)

    # The pointer

    def pointer(self, pointer: Pointer) -> None:
        tools, scroller, kind = self.tools, self._scroller, pointer.kind
        cell = pointer.cell if pointer.cell and self.document.holds(pointer.cell) else None
        self.cursor, scroller.mouse = cell or self.cursor, pointer.spot
        self._pointed_at = None if tools.is_down else self._items.entry(pointer.item)
        self.checker.postpone()
        if kind == "scroll":
            self._wheel(pointer, over_board=cell is not None)
            return
        scroller.hovering = kind == "move"
        if kind == "press" and self._pointed_at:
            self._use(self._pointed_at)
        elif kind == "press" and cell:
            self._press(cell, pointer)
        elif kind == "drag" and self._grabbed and pointer.spot and (view := scroller.view):
            (x, y), (across, down) = self._grabbed, pointer.spot
            scroller.scroll(round(x - across - view.left), round(y - down - view.top))
        elif kind == "drag":
            self._drag(cell, pointer.nearest)
        elif kind == "release" or (kind == "move" and cell and scroller.held):
            # A terminal does not report a button that is let go outside it.
            tools.release()
            self._grabbed = None
        scroller.held = tools.is_down and (scroller.held or kind == "press")

    def _press(self, cell: Cell, pointer: Pointer) -> None:
        self.console.clear_notice()
        self._left_board, view = False, self._scroller.view
        if self.tools.tool != "pan":
            self.tools.press(cell, erase=pointer.secondary)
        elif view and pointer.spot:
            self._grabbed = view.left + pointer.spot[0], view.top + pointer.spot[1]

    def _drag(self, cell: Cell | None, nearest: Cell | None) -> None:
        """A stroke that overshoots the board goes as far as its edge."""
        if cell and self._left_board:
            self.tools.jump(cell)
        elif cell:
            self.tools.drag(cell)
        elif nearest and self.document.holds(nearest) and not (self._left_board and self.tools.tool == "draw"):
            self.tools.drag(nearest)
        self._left_board = cell is None

    def _wheel(self, pointer: Pointer, over_board: bool) -> None:
        way = 1 if pointer.secondary else -1
        if self._scroller.view and over_board:
            self._scroller.wheel(way * _WHEEL_CELLS, pointer.ctrl or self.console.is_held("shift"))
        elif not self.tools.is_down:
            self.tools.choose_brush(self.tools.brush + way)

    def interrupt(self) -> None:
        self.tools.release()
        self._scroller.let_go()

    def advance(self, seconds: float) -> None:
        self._scroller.advance(seconds)
        under_mouse = self._scroller.under_mouse()
        self.cursor = under_mouse if under_mouse and self.document.holds(under_mouse) else self.cursor
        if not self.tools.is_down:
            self._watch_file(seconds)
        self.checker.advance(seconds, self.tools.is_down)
        self._advance_solver()
        self._advance_export()

    def _watch_file(self, seconds: float) -> None:
        self._saver.watch(seconds)

    # Showing

    def cannot_draw(self, error: Exception) -> bool:
        """The work can still be saved, and any change to it, such as an undo, is drawn afresh."""
        self._crash, self._undrawable, self._renderer = describe_error(error), self.document.draft, None
        self.console.report_crash(self._crash)
        return True

    def screen(self) -> Screen:
        document, tools, (width, height) = self.document, self.tools, self.document.size
        title = f"{document.path.name} {width}x{height}" + " (not saved)" * document.unsaved
        if self._undrawable == document.draft:
            return Screen(None, title, "Z undo  S save  Esc close", crash_panel(self._crash))
        if self._renderer is None or self._renderer.is_stale:
            self._renderer = DraftRenderer(document)
        self._fit()
        scene = self._renderer.scene(self._scroller.view)
        frame = tools.paste_area(self.cursor) if tools.tool == "paste" else tools.selection
        if not self.console.in_terminal:
            # In a terminal, a line would hide the cells on both its sides.
            rooms = guides.room_borders(document.size, self._renderer.world.resources.find(Camera))
            lines = (*rooms, *guides.axes(document.size, *MIRRORS[tools.mirror]), *guides.outline(frame))
            scene = replace(scene, overlays=(*lines, *guides.scroll_bars(document.size, scene.view)))
            frame = None
        marks = guides.marks(self.checker.problems, frame, Area(*map(int, scene.shown)), self.cursor)
        is_lit = {
            tools.tool: True,
            "mirror": tools.mirror != "off",
            "zoom": self._is_close_up,
            "solve": self._solve_task is not None,
            "export": self._export_task is not None,
        }
        lit = {name for name in is_lit if is_lit[name]}
        place = f"{self.cursor[0]},{self.cursor[1]}"
        toolbox = self._items.toolbox(lit, self._unavailable(), place, self._renderer.icons)
        return Screen(scene, title, self._hint(), marks=marks, popups=self._renderer.labels, toolbox=toolbox)

    def _hint(self) -> str:
        tools, by_touch = self.tools, self.console.by_touch
        if self._solve_task:
            return f"{self._solve_task.words}  {'Solve' if by_touch else 'Esc or Solve'} stops"
        if self._export_task:
            return f"Writing {self._export_task.page.name}. The first time takes a while"
        mirror = "" if tools.mirror == "off" else f"  Mirror {tools.mirror}"
        if self._pointed_at and self._pointed_at in self._items.entries():
            return self._items.about(self._pointed_at, by_touch) + mirror
        brush, command = self._items.name_of(self.document.brushes[tools.brush]), COMMANDS[tools.tool]
        hint = f"{brush}{mirror}  {command.caption}: {command.about}"
        if by_touch:
            return hint
        erase = "  Right-drag erase" if tools.tool == "draw" else ""
        return f"{hint}{erase}  {shortcut_of('save', self.document.legend.entries)} save  Enter play"
