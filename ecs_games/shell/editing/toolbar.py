"""What the editor's toolbox holds, and what each of its items stands for."""

from collections.abc import Container
from typing import Literal

from ecs_games.components import Cell
from ecs_games.loading.problems import Problem
from ecs_games.play import filesystem
from ecs_games.scene.scene import Pose
from ecs_games.shell.editing.checker import Checker
from ecs_games.shell.editing.commands import COMMANDS, spell_key
from ecs_games.shell.editing.tools import Tools
from ecs_games.shell.icons import icon
from ecs_games.shell.problem_display import line_for
from ecs_games.shell.screen import Button, Line, Toolbox

Entry = tuple[Literal["command", "brush", "page", "problem", "more"], int]
_MOST_BRUSHES, _MOST_PROBLEMS = 30, 100


class Toolbar:
    def __init__(self, tools: Tools, checker: Checker) -> None:
        self._tools, self._checker, self._document = tools, checker, tools.document
        self._first_problem = 0
        # A web page cannot export. That command is the last, so the others keep their numbers.
        self._commands = {
            name: each for name, each in COMMANDS.items() if name != "export" or not filesystem.browser
        }

    @property
    def _problems(self) -> list[Problem]:
        return self._checker.problems[:_MOST_PROBLEMS]

    def entries(self) -> list[Entry]:
        """Of very many brushes, it has the page that the chosen one is on, and a button for the next."""
        count, size = len(self._document.brushes), _MOST_BRUSHES - 1
        first = self._tools.brush // size * size
        brushes: list[Entry] = [("brush", at) for at in range(count)]
        if count > _MOST_BRUSHES:
            first = min(first, count - size)
            following = (self._tools.brush // size + 1) * size
            brushes = [*brushes[first : first + size], ("page", following if following < count else 0)]
        return [
            *(("command", at) for at in range(len(self._commands))),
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

    def about(self, entry: Entry) -> str:
        sort, at = entry
        if sort == "command":
            name, command = list(COMMANDS.items())[at]
            return f"{command.caption} ({spell_key(name, self._document.legend.entries)}): {command.about}"
        if sort == "brush":
            char = self._document.brushes[at]
            return self.name_of(char) + f" (type {char})" * (
                char not in (" ", *self._document.legend.spellings)
            )
        return {"page": "More brushes", "problem": "Click to go to it", "more": "Click to see them"}[sort]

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
            Button(each.caption, icon(each.icon or name), name in lit, name not in disabled)
            for name, each in self._commands.items()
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
