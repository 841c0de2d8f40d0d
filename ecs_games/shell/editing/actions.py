"""The editor's state, and what each of its commands does. `EditorPage` adds the input and the drawing."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ecs_games.components import Board, Cell
from ecs_games.loading.generating import generate_level, makes_its_levels
from ecs_games.loading.problems import LoadError
from ecs_games.play import filesystem
from ecs_games.scene.camera.view import Display
from ecs_games.shell.console import Console, Page
from ecs_games.shell.crash import describe_error
from ecs_games.shell.editing import regions
from ecs_games.shell.editing.commands import RESIZES, TOOLS
from ecs_games.shell.editing.export_task import ExportTask
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.editing.files.saver import Saver
from ecs_games.shell.editing.scroller import Scroller
from ecs_games.shell.editing.solve_task import SolveTask
from ecs_games.shell.editing.tools import Tools
from ecs_games.shell.editing.trial import SolutionPage, TrialPage
from ecs_games.shell.pages.menu import Question
from ecs_games.shell.watched_game import WatchedGame

_CLOSE_UP = Display((0, 0), (14, 14))


class EditorActions(Page):
    # A game under it would start afresh at each save, and close all the pages over it.
    stands_alone = True

    def __init__(self, console: Console, document: Document) -> None:
        super().__init__(console)
        self.document, self.tools = document, Tools(document)
        self.cursor: Cell = (0, 0)
        self._saver = Saver(console, document, on_reload=self._fit_tools)
        self._scroller, self._is_close_up = Scroller(), False
        self._can_generate = makes_its_levels(document.game)
        self._solve_task: SolveTask | None = None
        self._export_task: ExportTask | None = None

    def run_command(self, name: str) -> None:
        document, tools = self.document, self.tools
        if reason := self._unavailable().get(name):
            self.console.notify(reason, 2.0)
            return
        tools.release()
        self.console.clear_notice()
        if name in TOOLS:
            tools.choose(name)
        elif name in RESIZES:
            document.begin_change()
            document.resize(*RESIZES[name])
        else:
            {
                "play": self._playtest,
                "save": self._saver.save,
                "undo": document.undo,
                "redo": document.redo,
                "close": self._leave,
                "spread": self._spread,
                "mirror": tools.next_mirror,
                "zoom": self._zoom,
                "cut": tools.cut,
                "copy": tools.copy,
                "generate": self._generate,
                "solve": self._solve,
                "export": self._export,
            }[name]()
        if name in ("undo", "redo", *RESIZES):
            self._fit_tools()

    def _fit_tools(self) -> None:
        """The board may have another size now, and the legend other brushes."""
        tools = self.tools
        tools.selection, tools.brush = None, min(tools.brush, len(self.document.brushes) - 1)
        self._move_cursor(0, 0)

    def _unsupported(self) -> dict[str, str]:
        """The commands that this game or front end has no use for, and why. They get no button."""
        needs = {
            "zoom": (not self.console.in_terminal, "A terminal's cells have one size"),
            "generate": (self._can_generate, "This game makes no levels of its own"),
            "solve": (self.document.game.settings.clock == "turn", "Only a game of turns can be solved"),
            "export": (not filesystem.browser, "A page cannot export. In the studio, choose Share"),
        }
        return {name: reason for name, (is_met, reason) in needs.items() if not is_met}

    def _unavailable(self) -> dict[str, str]:
        """The commands that cannot be given now, and why."""
        document, tools = self.document, self.tools
        needs = {
            "undo": (document.can_undo, "There is nothing to undo"),
            "redo": (document.can_redo, "There is nothing to redo"),
            "cut": (tools.selection, "Select something first"),
            "copy": (tools.selection, "Select something first"),
            "paste": (tools.clipboard, "Copy something first"),
        }
        return self._unsupported() | {name: reason for name, (is_met, reason) in needs.items() if not is_met}

    def _spread(self) -> None:
        document, char = self.document, self.document.brushes[self.tools.brush]
        if document.is_player(char) or char == document.brushes[0]:
            self.console.notify("First choose the brush that is to be spread", 3.0)
        elif (cells := regions.open_floor(document)) is None:
            self.console.notify("Draw the player first, since it goes where the player can", 3.0)
        else:
            document.begin_change()
            document.paint(cells, char)
            self.console.notify(f"Laid on {len(cells):,} cells" if cells else "No bare floor is in reach", 2.0)

    def _generate(self) -> None:
        document, seed = self.document, random.randrange(10**6)
        with self._reporting(""):
            text = generate_level(document.game, seed, document.size)
            if not document.would_lose_front_matter(text):
                self._replace_level(text, seed)
                return
            words = f"A new level brings its own front matter, in place of that in {document.path.name}."
            answers = {"Keep mine": lambda: None, "Replace it": lambda: self._replace_level(text, seed)}
            self.console.open(Question(self.console, "Invent?", words, answers))

    def _replace_level(self, text: str, seed: int) -> None:
        with self._reporting(""):
            self.document.begin_change()
            self.document.replace_with(text)
            self._fit_tools()
            self.console.notify(f"Made from seed {seed}  Again for another  Undo brings yours back", 4.0)

    def _zoom(self) -> None:
        self._is_close_up = not self._is_close_up
        self._fit()
        self._scroller.reveal(self.cursor, margin=max(_CLOSE_UP.part))

    def _playtest(self) -> None:
        with self._reporting("Mend this first: "):
            self.console.open(TrialPage(self.console, self._as_a_game()))

    def _solve(self) -> None:
        was_solving, self._solve_task = self._solve_task, None
        if not was_solving:
            with self._reporting("Mend this first: "):
                self._solve_task = SolveTask(self._as_a_game(), self.document.draft, self.console.room)

    def _advance_solver(self) -> None:
        """A change to the level ends the search, and so does an error."""
        task, self._solve_task = self._solve_task, None
        if task is None or task.draft != self.document.draft or self.tools.is_down:
            return
        with self._reporting(""):
            if not task.work():
                self._solve_task = task
            elif solution := task.solution():
                self.console.open(SolutionPage(self.console, solution, task.words))
            else:
                self.console.notify(task.words, 10.0)

    def _export(self) -> None:
        with self._reporting("Mend this first: "):
            # This raises if the level cannot be played.
            self._as_a_game()
            self._export_task = self._export_task or ExportTask(self.document)

    def _advance_export(self) -> None:
        if self._export_task and (outcome := self._export_task.outcome()):
            self._export_task = None
            self.console.messages.append(outcome)
            self.console.notify(outcome, 10.0)

    def _as_a_game(self) -> WatchedGame:
        document = self.document
        return WatchedGame(document.game, document.path, document.index, document.written().text)

    @contextmanager
    def _reporting(self, prefix: str) -> Iterator[None]:
        """A game's own Python may raise anything, and the work must outlive it."""
        try:
            yield
        except LoadError as error:
            first = next(each for each in error.problems if each.severity == "error")
            self.console.notify(prefix + first.message, 4.0)
        except Exception as error:
            self.console.warn(describe_error(error)[0])

    def _leave(self) -> None:
        if self.document.unsaved:
            self._saver.ask_before(self.close, "quit" if self.console.pages[0] is self else "leave")
        else:
            self.close()

    def rescue(self) -> None:
        self._saver.rescue()

    def objects_to_quitting(self) -> bool:
        if self.document.unsaved and not isinstance(self.console.pages[-1], Question):
            self._saver.ask_before(partial(self.console.quit, ask=False), "quit")
        return self.document.unsaved

    def _move_cursor(self, dx: int, dy: int) -> None:
        (x, y), (width, height) = self.cursor, self.document.size
        self.cursor = (min(max(x + dx, 0), width - 1), min(max(y + dy, 0), height - 1))
        self._scroller.let_go()
        self._scroller.reveal(self.cursor)

    def _fit(self) -> None:
        display = _CLOSE_UP if self._is_close_up else self.console.display
        self._scroller.fit(Board(*self.document.size), display, self.cursor)
