"""What the editor's toolbox holds, and what each of its items stands for."""

from collections.abc import Callable, Container
from typing import Literal

from ecs_games.components import Cell
from ecs_games.loading.problems import Problem
from ecs_games.scene.scene import Pose
from ecs_games.shell.editing.checker import Checker
from ecs_games.shell.editing.commands import COMMANDS, shortcut_of
from ecs_games.shell.editing.tools import Tools
from ecs_games.shell.icons import icon
from ecs_games.shell.problem_display import line_for
from ecs_games.shell.screen import Button, Line, Toolbox

Entry = tuple[Literal["command", "brush", "page", "problem", "more"], int]
_MOST_BRUSHES, _MOST_PROBLEMS = 30, 100


class ToolboxItems:
    def __init__(self, tools: Tools, checker: Checker, unsupported: Callable[[], Container[str]]) -> None:
        self._tools, self._checker, self._document = tools, checker, tools.document
        self._unsupported = unsupported
        self._first_problem = 0

    @property
    def commands(self) -> list[str]:
        """The names of those that have a button, in order."""
        unsupported = self._unsupported()
        return [name for name in COMMANDS if name not in unsupported]

    @property
    def _problems(self) -> list[Problem]:
        return self._checker.problems[:_MOST_PROBLEMS]

    def entries(self) -> list[Entry]:
        """What each item stands for. Very many brushes are shown a page at a time, with a button for more."""
        count, size = len(self._document.brushes), _MOST_BRUSHES - 1
        first = self._tools.brush // size * size
        brushes: list[Entry] = [("brush", at) for at in range(count)]
        if count > _MOST_BRUSHES:
            first = min(first, count - size)
            following = (self._tools.brush // size + 1) * size
            brushes = [*brushes[first : first + size], ("page", following if following < count else 0)]
        return [
            *(("command", at) for at in range(len(self.commands))),
            *brushes,
            *(("problem", at) for at in range(len(self._problems))),
            *(("more", at) for at in range(len(self._problems))),
        ]

    def entry(self, item: int | None) -> Entry | None:
        entries = self.entries()
        return entries[item] if item is not None and item < len(entries) else None

    def scroll_to(self, at: int) -> None:
        self._first_problem = at

    def next_problem(self, cursor: Cell) -> Problem | None:
        """The one at the top of the list, unless the cursor is there already."""
        if not (problems := self._problems):
            return None
        self._first_problem += problems[self._first_problem % len(problems)].cell in (cursor, None)
        return problems[self._first_problem % len(problems)]

    def about(self, entry: Entry, by_touch: bool) -> str:
        """The hint for an item. On a touch screen it names no keys."""
        (sort, at), legend = entry, self._document.legend
        if sort == "command":
            name = self.commands[at]
            key = "" if by_touch else f" ({shortcut_of(name, legend.entries)})"
            return f"{COMMANDS[name].caption}{key}: {COMMANDS[name].about}"
        if sort == "brush":
            char = self._document.brushes[at]
            can_be_typed = not by_touch and char not in (" ", *legend.spellings)
            return f"{self.name_of(char)} (type {char})" if can_be_typed else self.name_of(char)
        press = "Tap" if by_touch else "Click"
        return {"page": "More brushes", "problem": f"{press} to go to it", "more": f"{press} to see them"}[sort]

    def name_of(self, char: str) -> str:
        stacks = self._document.legend.entries.get(char, ((),))
        names = [" + ".join(kind.name for kind in stack) or "floor" for stack in stacks]
        return (", ".join(names) + " in turn" * (len(names) > 1)).replace("_", " ").capitalize()

    def toolbox(
        self, lit: Container[str], disabled: Container[str], place: str, icons: dict[str, Pose | None]
    ) -> Toolbox:
        chars, tools = self._document.brushes, self._tools
        icons = icons | {chars[0]: icon("erase")}
        buttons = (
            Button(COMMANDS[name].caption, icon(COMMANDS[name].icon or name), name in lit, name not in disabled)
            for name in self.commands
        )
        brushes = (
            Button(self._document.legend.spell(chars[at]), icons[chars[at]], at == tools.brush)
            if sort == "brush"
            else Button("...")
            for sort, at in self.entries()
            if sort in ("brush", "page")
        )
        lines = tuple(map(line_for, self._problems))
        if not self._checker.up_to_date:
            lines = tuple(each._replace(tone="dim") for each in lines)
        count = len(self._checker.problems)
        words = f"{count} problem{'s' * (count > 1)}" if count else "No problems"
        status = Line(words if self._checker.up_to_date else "Checking", "plain" if count else "dim", place)
        return Toolbox(tuple(buttons), tuple(brushes), status, lines, self._first_problem % max(len(lines), 1))
