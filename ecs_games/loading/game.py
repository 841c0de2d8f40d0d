"""A Game: the parts and rules from which each level's world is made."""

import hashlib
import re
import sys
import textwrap
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Literal, Never, Protocol

from ecs_games import components as built_in
from ecs_games.components.motion import EdgeRule
from ecs_games.core.errors import GameError
from ecs_games.core.esper_context import Processor
from ecs_games.core.pack import Pack, Part
from ecs_games.core.schedule.system import System
from ecs_games.core.world import World
from ecs_games.loading.finding import GAME_FILE, SHIPPED
from ecs_games.loading.formats import LevelFormat
from ecs_games.loading.formats.files_beside import FilesBeside
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.language.assets import Art
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.language.keys import Key
from ecs_games.loading.language.settings import Check, Rank, Rewording, Shelving, Tiled
from ecs_games.loading.layers import Layers
from ecs_games.loading.levels.building import build_world
from ecs_games.loading.levels.links import among, broken_links, destinations, links_by_level, player_names
from ecs_games.loading.levels.lint import lint
from ecs_games.loading.levels.reader import LevelReader
from ecs_games.loading.levels.sources import find_endless_level, find_level_sources
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, has_errors, in_order
from ecs_games.loading.python.contribution import Contribution, contribution_of
from ecs_games.loading.python.discovery import declared_above
from ecs_games.loading.python.importer import python_files
from ecs_games.loading.python.validation import never_added
from ecs_games.loading.text import lines_of, read_text
from ecs_games.loading.toml.nodes import Node
from ecs_games.rules.start_rules import starts_with_patterns

_TRAVEL = re.compile(r"\b(go|leads|neighbors)\b")


class Resource(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]


GamePart = Part | Pack | Processor | Resource | type | ModuleType | Callable[[World], None]
Test = Callable[[World], object]
Table = Mapping[str, Any]
"""A table as a game file would have it."""


class Game:
    """A game built in Python. `load_game` reads one from its files.

    Its keywords are the [settings](reference.md#settings) and [resources](reference.md#resources) of a game
    file. A kind, or an entry in the legend, is a list of components. `parts` lists the systems, packs and
    resources to add. A Game at the top level of a file also includes everything that is declared above it.
    Level files are found in `folder`, which by default is that file's folder.
    """

    def __init__(
        self,
        name: str,
        *,
        levels: str | Path | Iterable[str | Path] = (),
        legend: Mapping[str, object] | None = None,
        kinds: Mapping[str, Iterable[object] | Table] | None = None,
        rules: Iterable[Table] = (),
        parts: Iterable[GamePart] = (),
        folder: str | Path | None = None,
        win: Test | str | Sequence[Test | str] | Literal[False] | None = None,
        lose: Test | str | Sequence[Test | str] | Literal[False] | None = None,
        id: str | None = None,
        title: str | None = None,
        about: str | None = None,
        shelf: Shelving | Table | None = None,
        clock: Literal["real", "turn"] | float | None = None,
        after_win: Literal["next", "loop", "stop"] | None = None,
        level_format: str | Part | None = None,
        size: Literal["screen"] | Sequence[int] | None = None,
        generator: str | Part | None = None,
        generated: bool | None = None,
        endless: str | Path | None = None,
        tiled: Tiled | Table | None = None,
        rank: Rank | Literal["most", "fewest"] | Table | None = None,
        lives: int | None = None,
        variables: Mapping[str, int] | None = None,
        keep: Sequence[str] | None = None,
        remember: bool | None = None,
        keep_player: bool | None = None,
        keys: Mapping[str, Key | list[Key] | tuple[Key, ...]] | None = None,
        without_systems: Sequence[str | System] | None = None,
        check: Check | Table | None = None,
        art: Mapping[str, str | Art | Table] | None = None,
        sounds: Sequence[str] | None = None,
        include: Sequence[str] | None = None,
        extends: Sequence[str] | None = None,
        borrow: Sequence[str] | None = None,
        tags: Sequence[str] | None = None,
        components: Table | None = None,
        steps: Table | None = None,
        tuning: Table | None = None,
        reword: Rewording | Table | None = None,
        edges: built_in.Edges | EdgeRule | Table | None = None,
        hud: built_in.Hud | Sequence[str | type | Callable[[World], object]] | Table | None = None,
        camera: built_in.Camera | str | type | Table | bool | None = None,
        backdrop: built_in.Backdrop | str | Table | None = None,
        landmarks: built_in.Landmarks | Table | None = None,
        neighbors: built_in.Neighbors | Table | None = None,
        opponent: built_in.Opponent | Table | None = None,
        search_ignores: built_in.SearchIgnores | Table | None = None,
        waves: built_in.Waves | Sequence[float] | Table | None = None,
        fright: built_in.Fright | Table | bool | None = None,
        release: built_in.Release | Table | bool | None = None,
        maze: built_in.Maze | Table | bool | None = None,
        dealer: built_in.Dealer | Sequence[str] | Table | None = None,
        rows: built_in.Rows | Table | bool | None = None,
        matches: built_in.Matches | Table | bool | None = None,
        # A game's own resources are keys too. To a type checker, any other keyword is a mistake.
        **settings: Never,
    ) -> None:
        given = {key: value for key, value in (locals() | settings).items() if value is not None}
        for key in ("self", "name", "parts", "folder", "settings", *(() if levels else ["levels"])):
            given.pop(key, None)
        given["rules"] = rules if isinstance(rules, Mapping) else list(rules)
        # These are imported here so that they do not slow the launch of a game that is read from its files.
        from ecs_games.loading.python.call_site import site_of_call
        from ecs_games.loading.python.parts import read_parts
        from ecs_games.loading.python.translator import Translator

        caller = sys._getframe(1)
        call = site_of_call(caller)
        if not isinstance(name, str):
            raise fault(call.spot, 'a game begins with its name, as in Game("coins", ...)', "wrong-type")
        translator = Translator(name)
        table = translator.table(given, call)
        listed = read_parts(parts, call.argument("parts"), table, translator)
        own = contribution_of([*listed, *declared_above(caller), *translator.found])
        own.problems += translator.warnings
        self._read_table(name, None, Path(folder) if folder else Path(call.spot.file).parent, table, own)

    def read_again(self, path: Path) -> "Game":
        """A game that the Python file at `path` has made, with its other files as they are now."""
        game = Game.__new__(Game)
        game._read_table(self.name, path, self.folder, self.layers.tables[-1], self.layers.added[-1])
        return game

    def _read_table(
        self, name: str, path: Path | None, folder: Path, table: dict[str, Node], own: Contribution
    ) -> None:
        layers = Layers()
        layers.add_table(table, folder)
        layers.add_own_python(own, table["kinds"].spot)
        self._set_up(name, path, folder, layers)

    @classmethod
    def from_layers(cls, name: str, path: Path, layers: Layers) -> "Game":
        game = cls.__new__(cls)
        game._set_up(name, path, path.parent, layers)
        return game

    def _set_up(self, name: str, path: Path | None, folder: Path, layers: Layers) -> None:
        self.name, self.path, self.folder, self.layers = name, path, folder, layers
        self.offered = False
        """Whether an installed package offers it by this name."""
        self._reader = LevelReader(layers, folder)
        self._own_levels: tuple[object, list[Level]] = None, []
        self.settings = self.blueprint().settings
        self.endless = self._find_endless()
        """The level file of its endless mode, if it has one."""
        self.warnings = in_order(self._reader.compiler.warnings)
        """The warnings about the game file and its Python. They are also among the problems of each level."""
        own = layers.tables[-1]
        self.id = self.settings.id if "id" in own else ""
        self.title = own["title"].value if "title" in own else name.replace("_", " ").title()

    def _find_endless(self) -> Path | None:
        if "endless" in self.blueprint().pack.resources:
            return None
        if self.settings.after_win == "loop":
            return find_endless_level(self.layers, self.folder)
        if node := self.layers.tables[-1].get("endless"):
            raise fault(node.key_spot, 'an endless level must come round again; add after_win = "loop"')
        return None

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    @cached_property
    def shipped(self) -> bool:
        return self.path is not None and self.path.resolve().parent.parent == SHIPPED.resolve()

    @property
    def files(self) -> list[Path]:
        """The files that the game was made from, apart from its levels."""
        python = [path for each in self.layers.added[:-1] for path in each.files]
        python += python_files(self.folder) if self.path and self.path.name == GAME_FILE else []
        python += [self.path] if self.path and self.path.suffix.lower() == ".py" else []
        return [*map(Path, self.layers.folders), *python, *self._reader.compiler.files]

    @property
    def fingerprint(self) -> str:
        """Changes when the game's file or its Python does."""
        python = [lines_of(read_text(path)) for path in self.files if path.suffix == ".py"]
        return hashlib.blake2b(ascii((self.layers.texts, python)).encode(), digest_size=8).hexdigest()

    def blueprint(self, level: Level | None = None, number: int = 1) -> Blueprint:
        compiler = level.compiler if level else self._reader.compiler
        return compiler.blueprint(number)

    def level_sources(self) -> list[Path | Node]:
        """The game's level files, and any pictures that stand in the game file itself."""
        return find_level_sources(self.layers, self.folder)

    def format_of(self, file: str | Path = "") -> LevelFormat:
        """The format by which it reads a file of this name."""
        return self._reader.format_of(str(file))

    @cached_property
    def levels(self) -> list[Level]:
        levels, problems = self.examine_all()
        if has_errors(problems):
            raise LoadError(problems)
        return levels

    def examine_all(self, checks: bool = True, builds_all: bool = True) -> tuple[list[Level], list[Problem]]:
        """Read all the game's levels, and find their problems.

        Without `checks` they are only read, which is much quicker than building each world. Without
        `builds_all`, that also goes for each level after the first whose board is generated.
        """
        sources = self.level_sources()
        if not sources and (self.settings.size or self.settings.generator):
            # A blank board, for the generator or the `start` rules to fill.
            return self.examine_text("", str(self.path or self.name), first_line=2)
        if not sources:
            raise fault(
                Spot(str(self.path or self.name)),
                'this game has no levels; add levels = "levels/*.txt", or for a blank board, size = [8, 8]',
                "no-level",
            )
        found = [self._read(source) for source in sources]
        levels = [level for levels, _ in found for level in levels]
        if all(levels for levels, _ in found):
            self._own_levels = [self._text_of(source) for source in sources], levels
        if not checks:
            return levels, [each for _, problems in found for each in problems]
        visitors = destinations(levels)
        unbuilt = () if builds_all else set(filter(self._is_generated, levels[1:]))
        problems = [each for read in found for each in self._check_levels(*read, visitors, unbuilt)]
        # A file that cannot be read is reported for that, and not as missing too.
        if all(levels for levels, _ in found):
            problems += broken_links(levels, levels, self.world)
        return levels, list(dict.fromkeys(problems))

    def with_the_rest(self, levels: Sequence[Level]) -> list[Level]:
        """These levels among the game's own, if any levels are linked. Otherwise only these."""
        try:
            sources = self.level_sources()
            texts = [self._text_of(source) for source in sources]
        except LoadError:
            return list(levels)
        # The editor calls this after every stroke. A level cannot link to another without one of these keys, so
        # most games need not have their other levels read.
        if not links_by_level(levels) and not any(_TRAVEL.search(text) for text, _, _ in texts):
            return list(levels)
        if self._own_levels[0] != texts:
            self._own_levels = texts, [level for source in sources for level in self._read(source)[0]]
        whole = among(levels, self._own_levels[1])
        return whole if links_by_level(whole) else list(levels)

    def read_levels(self, path: str | Path) -> list[Level]:
        """The levels in a file. Any error in them is raised."""
        levels, problems = self.examine(Path(path))
        if has_errors(problems):
            raise LoadError(problems)
        return levels

    def examine(self, source: Path | Node) -> tuple[list[Level], list[Problem]]:
        """The levels in a file, as far as they can be read, and all that is wrong with them."""
        try:
            beside = self._confined(source) if source == self.endless else None
            return self.examine_text(*self._text_of(source), beside=beside)
        except LoadError as error:
            return [], error.problems

    def examine_text(
        self,
        text: str,
        file: str,
        first_line: int = 1,
        wanted: Callable[[Level], bool] | None = None,
        beside: FilesBeside | None = None,
    ) -> tuple[list[Level], list[Problem]]:
        """The levels in a text, and their problems. Given `wanted`, only those levels are built and checked."""
        try:
            levels, problems = self.parse_levels(text, file, first_line, beside=beside)
        except LoadError as error:
            return [], error.problems
        whole = self.with_the_rest(levels)
        problems += broken_links(levels, whole, self.world)
        return levels, self._check_levels(list(filter(wanted, levels)), problems, destinations(whole))

    def _text_of(self, source: Path | Node) -> tuple[str, str, int]:
        if isinstance(source, Path):
            return read_text(source), str(source), 1
        return textwrap.dedent(source.value), source.spot.file, source.spot.line + 1

    def _read(self, source: Path | Node) -> tuple[list[Level], list[Problem]]:
        try:
            return self.parse_levels(*self._text_of(source), beside=self._confined(source))
        except LoadError as error:
            return [], error.problems

    def _confined(self, source: Path | Node) -> FilesBeside:
        """A level that a game file names reads only inside that game's folder."""
        if not isinstance(source, Path):
            return FilesBeside(None)
        homes = (each for each in (self.folder, *self.layers.folders.values()) if source.is_relative_to(each))
        return FilesBeside(source.parent, within=next(homes, self.folder))

    def _is_generated(self, level: Level) -> bool:
        is_blank = not (level.placed or "".join(level.rows).strip())
        return is_blank and (
            level.generator is not None or starts_with_patterns(self.blueprint(level).rulebook)
        )

    def _check_levels(
        self, levels: list[Level], problems: list[Problem], visited: set[Level], unbuilt: Collection[Level] = ()
    ) -> list[Problem]:
        for level in levels:
            blueprint = self.blueprint(level)
            visitors = player_names(blueprint) if level in visited else ()
            unreadable = any(
                p.spot.line in level.lines and p.code != "unknown-character" for p in problems if p.cell
            )
            if unreadable or level in unbuilt:
                continue
            try:
                problems += lint(world := self.world(level), level, blueprint, visitors)
                running = {type(each) for each in world.entities.esper.processors}
                problems += [never_added(cls) for cls in self.layers.added[-1].awaited if cls not in running]
                # Free its entities now, or a large level would still be in memory while the next is built.
                world.entities.delete_all()
            except GameError as error:
                problems.append(Problem(level.spot(None), str(error)))
        return [*self.warnings, *in_order(problems)] if levels else problems

    def parse_levels(
        self,
        text: str,
        file: str,
        first_line: int = 1,
        as_drawn: bool = False,
        beside: FilesBeside | None = None,
    ) -> tuple[list[Level], list[Problem]]:
        """`as_drawn` takes the text as one picture, in which blank rows and trailing spaces count.

        Unless `beside` says otherwise, a map may name its tilesets wherever they are.
        """
        return self._reader.read(text, file, first_line, as_drawn, beside or FilesBeside(Path(file).parent))

    def world(
        self,
        level: Level | None = None,
        *,
        number: int = 1,
        seed: int = 0,
        tick: int = 0,
        carried: Mapping[str, int] | None = None,
        started: bool = True,
    ) -> World:
        """Build the World of a level, by default the first, as it is when it is played as level `number`.

        Unless it is `started`, it holds only what the picture shows.
        """
        level = level or self.levels[0]
        blueprint = self.blueprint(level, number)
        return build_world(level, blueprint, number, seed, tick, carried or {}, started)
