"""Level formats: functions from the text of a file to the levels in it."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from ecs_games.components import Cell, Drawing, Ground, Kind
from ecs_games.core.pack import Pack, Part
from ecs_games.loading.finding import GAME_FILE
from ecs_games.loading.formats.files_beside import FilesBeside
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.language.legend import Legend
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, warning

NumberedLine = tuple[int, str]
SCENERY = Kind("scenery", (Ground(),))
"""The kind of a tile that is only decoration. Its cell still counts as empty."""


@dataclass(frozen=True)
class Placed:
    """An entity that has no character in the picture. Its `components` replace or add to its kind's."""

    kind: str | Kind
    cell: Cell
    components: Sequence[object] = ()


@dataclass(frozen=True)
class LevelPlan:
    """One level, as its format has read it."""

    picture: str | Sequence[Sequence[str]] = ()
    """Rows in the legend's characters, as a list or as the lines of a string. A row may be a list of cells."""
    title: str = ""
    size: tuple[int, int] | None = None
    """The least width and height of its board, in place of the game's `size`."""
    placed: Sequence[Placed] = ()
    lines: Sequence[int] = ()
    """The line of the file that each row is on, so that a problem can be shown at its cell."""
    columns: Sequence[Sequence[int]] = ()
    """The column of each cell in its line, if the file spells rows in another way, as in `1,0,1`."""
    separator: str = ""
    """The text between those cells, so that the editor can write them back."""
    drawings: Mapping[str, Drawing] = field(default_factory=dict)
    """Art for the looks of what is `placed`. It joins the game's, so a name must always mean one picture."""

    def __post_init__(self) -> None:
        if not all(isinstance(row, str) or _is_list_of_strings(row) for row in self.rows):
            raise TypeError('each row of a picture is one string, as in "".join(cells), or a list of strings')
        if self.lines and len(self.lines) != len(self.rows):
            raise ValueError(f"there are {len(self.rows)} rows and {len(self.lines)} lines; give one for each")

    @property
    def rows(self) -> Sequence[Sequence[str]]:
        return self.picture.strip("\n").split("\n") if isinstance(self.picture, str) else self.picture


def _is_list_of_strings(row: object) -> bool:
    return isinstance(row, list | tuple) and all(isinstance(cell, str) and cell for cell in row)


@dataclass(frozen=True)
class LevelFile:
    """The file that a level format is reading: its name, its lines, and ways to report problems."""

    name: str
    lines: list[NumberedLine]
    """The lines of the text, with the numbers that they have in the file."""
    legend: Legend
    kinds: Mapping[str, Kind]
    blueprint: Blueprint
    beside: FilesBeside
    warnings: dict[Problem, None] = field(default_factory=dict)

    def fault(self, message: str, line: int = 1, column: int = 1, code: str = "invalid") -> LoadError:
        """An error to raise."""
        return fault(Spot(self.name, line, column), message, code)

    def warn(self, message: str, spot: Spot | None = None, code: str = "invalid") -> None:
        self.warnings[warning(spot or Spot(self.name), message, code)] = None


@dataclass(frozen=True, eq=False)
class LevelFormat(Part):
    sort = "level format"
    suffixes: tuple[str, ...] = ()
    paintable: bool = False
    exclusive: bool = False

    def claims(self, file: str) -> bool:
        # A replay names a level that it holds as "r.json (a.xsb)".
        name = file.lower().rstrip(")")
        return name.endswith(self.suffixes) and not name.endswith(GAME_FILE)

    def read(self, file: LevelFile) -> list[LevelPlan]:
        text = "\n".join(line for _, line in file.lines)
        wants_file = len(inspect.signature(self.function).parameters) > 1
        found = self(text, file) if wants_file else self(text)
        levels = list(found) if isinstance(found, Iterable) and not isinstance(found, str) else [found]
        for each in levels:
            if not isinstance(each, str | LevelPlan):
                raise TypeError(f"it gave {each!r:.40}; return a string or a LevelPlan, or a list of them")
        return [LevelPlan(each) if isinstance(each, str) else each for each in levels]


Reader = Callable[..., str | LevelPlan | Iterable[str | LevelPlan]]


@overload
def level_format(function: Reader, /) -> LevelFormat: ...
@overload
def level_format(
    *, suffixes: str | Iterable[str] = (), paintable: bool = False, exclusive: bool = False
) -> Callable[[Reader], LevelFormat]: ...
def level_format(
    function: Reader | None = None,
    /,
    *,
    suffixes: str | Iterable[str] = (),
    paintable: bool = False,
    exclusive: bool = False,
) -> Any:
    """Declare a level format. It takes a file's text, and optionally a LevelFile.

    It reads the files of a game that names it as `level_format`, and any that end in one of its `suffixes`.
    The editor can open a `paintable` one, whose plans must give their `lines`.
    An `exclusive` one mixes with no other: a game reads all its levels with it, or none.
    """
    listed = [suffixes] if isinstance(suffixes, str) else suffixes
    endings = tuple("." + each.lower().lstrip("*.") for each in listed)

    def declare(function: Reader) -> LevelFormat:
        if not callable(function):
            raise TypeError('@level_format takes keywords, as in @level_format(suffixes=".csv")')
        return LevelFormat(function.__name__, function, endings, paintable, exclusive)

    return declare if function is None else declare(function)


def choose_format(pack: Pack, named: str, file: str) -> LevelFormat:
    """The format for a file, in a game whose `level_format` is `named`."""
    formats = pack.named(LevelFormat)
    usual = formats[named]
    if usual.exclusive or usual.claims(file):
        return usual
    return next(
        (each for each in reversed([*formats.values()]) if each.claims(file) and not each.exclusive), usual
    )
