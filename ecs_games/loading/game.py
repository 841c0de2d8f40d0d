"""A Game: the parts and rules from which each level's world is made."""

import hashlib
import inspect
import re
import textwrap
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.schedule import as_system
from ecs_games.core.world import World
from ecs_games.loading.finding import GAME_FILE, SHIPPED, find_game
from ecs_games.loading.formats.level_file import Level, find_pictures, read_rows, split_front_matter, too_large
from ecs_games.loading.formats.life.seeding import read_seeding
from ecs_games.loading.language.assets import Assets, inside
from ecs_games.loading.language.blueprint import Blueprint, Compiler
from ecs_games.loading.language.convert import describe, each_of, list_of
from ecs_games.loading.language.settings import GAME_ONLY
from ecs_games.loading.laying_out import lay_out
from ecs_games.loading.lint import lint
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, has_errors, in_order, unknown
from ecs_games.loading.text import check_length, lines_of, read_text
from ecs_games.loading.toml.layers import Layers
from ecs_games.loading.toml.nodes import Node, from_python
from ecs_games.loading.user_code import Parts, load_python, python_files, run_script

DEFAULT_ROOM = (38, 20)
"""The cells that fit a terminal of 80 by 24."""


def load_game(game: "str | Path | Game", *, installed_only: bool = False) -> "Game":
    """Load a game by its name, its folder, its `game.toml` or a Python file that makes one. Its Python runs."""
    if isinstance(game, Game):
        return game
    found, offered = find_game(game, installed_only)
    if isinstance(found, Game):
        found.name, found.offered = str(game), True
        return found
    if not isinstance(found, Path):
        raise fault(Spot(str(game)), "the package that adds this game must offer a Game, a folder or a package")
    if found.suffix.lower() == ".py":
        return _game_in_script(found)
    layers = Layers()
    layers.add_file(found, found.parent)
    # A lone TOML file may lie anywhere, such as among downloads, so only a game folder's Python runs.
    parts = load_python(found.parent) if found.name == GAME_FILE else Parts()
    loaded = Game.__new__(Game)
    name = found.resolve().parent.name if found.name == GAME_FILE else found.stem
    loaded._set_up(str(game) if offered else name, found, found.parent, layers, parts)
    loaded.offered = offered
    return loaded


def _game_in_script(path: Path) -> "Game":
    games = {thing for thing in run_script(path) if isinstance(thing, Game)}
    if len(games) != 1:
        raise fault(Spot(str(path)), f"this file makes {len(games)} games; make one, as in game = Game(...)")
    game = games.pop()
    game.path = path
    return game


class Game:
    """A game built in Python. It takes the keys of a game file; `load_game` reads the file itself.

    A kind may be a list of components. `parts` are its own components, resources, systems and effects.
    """

    def __init__(
        self,
        name: str,
        *,
        levels: str | Iterable[str] = (),
        legend: Mapping[str, Any] | None = None,
        kinds: Mapping[str, Iterable[object] | Mapping[str, Any]] | None = None,
        rules: Iterable[Mapping[str, Any]] = (),
        parts: Iterable[object] = (),
        folder: str | Path | None = None,
        **settings: Any,
    ) -> None:
        caller = inspect.stack(context=0)[1]
        own = Parts()
        own.take(
            each
            for kind in (kinds or {}).values()
            if isinstance(kind, list | tuple)
            for each in map(type, kind)
        )
        for part in parts:
            is_plain_function = inspect.isfunction(part)
            own.take([as_system(part) if is_plain_function else part])  # type: ignore[arg-type]
        table = settings | {"legend": dict(legend or {}), "kinds": dict(kinds or {}), "rules": list(rules)}
        if levels:
            table["levels"] = levels if isinstance(levels, str) else list(levels)
        layers, home = Layers(), Path(folder) if folder else Path(caller.filename).parent
        layers.add_table(from_python(table, Spot(caller.filename, caller.lineno)).value, home)
        self._set_up(name, None, home, layers, own)

    def _set_up(self, name: str, path: Path | None, folder: Path, layers: Layers, parts: Parts) -> None:
        self.name, self.path, self.folder = name, path, folder
        self.offered = False
        """Whether an installed package offers it by this name."""
        self._layers, self._parts = layers, parts
        self._level_nodes = next((list_of(t["levels"]) for t in reversed(layers.tables) if "levels" in t), [])
        self._compiler = self._compile({})
        # The editor reads the same front matter again after every stroke.
        self._last_heading: tuple[object, Compiler, list[Problem]] | None = None
        self.settings = self._compiler.blueprint().settings
        self.title = next(
            (t["title"].value for t in layers.tables[-1:] if "title" in t), name.replace("_", " ").title()
        )

    def _compile(self, front_matter: dict[str, Node]) -> Compiler:
        assets = Assets(self._layers.folders, self.folder)
        try:
            many = len(self.level_sources()) > 1 or any(
                s.endswith(".xsb") for s in map(str, self.level_sources())
            )
        except LoadError:
            many = False
        return Compiler([*self._layers.tables, front_matter], self._parts, assets, many)

    @cached_property
    def shipped(self) -> bool:
        return self.path is not None and self.path.resolve().parent.parent == SHIPPED.resolve()

    @property
    def files(self) -> list[Path]:
        """The files that the game was made from, apart from its levels."""
        python = python_files(self.folder) if self.path and self.path.name == GAME_FILE else []
        python += [self.path] if self.path and self.path.suffix.lower() == ".py" else []
        return [*map(Path, self._layers.folders), *python, *self._compiler.files]

    @property
    def fingerprint(self) -> str:
        """Changes when the game's file or its Python does."""
        python = [lines_of(read_text(path)) for path in self.files if path.suffix == ".py"]
        return hashlib.blake2b(ascii((self._layers.texts, python)).encode(), digest_size=8).hexdigest()

    def blueprint(self, level: Level | None = None, number: int = 1) -> Blueprint:
        compiler: Compiler = level.compiler if level else self._compiler
        return compiler.blueprint(number)

    def level_sources(self) -> list[Path | Node]:
        """The game's level files, and any pictures that stand in the game file itself."""
        return [source for sources in each_of(self._level_nodes, self._expand) for source in sources]

    def _expand(self, node: Node) -> list[Path | Node]:
        if not isinstance(node.value, str):
            raise fault(
                node.spot,
                f'levels are named in quotes, as in "levels/*.txt", not as {describe(node)}',
                "wrong-type",
            )
        if "\n" in node.value:
            return [node]
        folder = self._layers.folders.get(node.spot.file, self.folder)
        pattern = node.value.replace("\\", "/")
        inside(folder, pattern, node.spot)
        try:
            found = [path for path in folder.glob(pattern) if path.is_file() and not path.name.startswith(".")]
        except (ValueError, NotImplementedError, OSError, IndexError):
            found = []
        if not found:
            remedy = "check the name and the folder, or for a picture put its rows between triple quotes"
            raise fault(node.spot, f'no level file matches "{pattern}"; {remedy}', "no-file")
        for path in found:
            inside(folder, str(path.relative_to(folder)), node.spot)
        return sorted(found, key=_natural_order)  # type: ignore[arg-type]

    @cached_property
    def levels(self) -> list[Level]:
        levels, problems = self.examine_all()
        if has_errors(problems):
            raise LoadError(problems)
        return levels

    def examine_all(self) -> tuple[list[Level], list[Problem]]:
        sources = self.level_sources()
        if not sources:
            raise fault(
                Spot(str(self.path or self.name)),
                'this game has no levels; add levels = "levels/*.txt"',
                "no-level",
            )
        found = [self.examine(source) for source in sources]
        return [level for levels, _ in found for level in levels], [
            p for _, problems in found for p in problems
        ]

    def read_levels(self, path: str | Path) -> list[Level]:
        """The levels in a file. Any error in them is raised."""
        levels, problems = self.examine(Path(path))
        if has_errors(problems):
            raise LoadError(problems)
        return levels

    def examine(self, source: Path | Node) -> tuple[list[Level], list[Problem]]:
        """The levels in a file, as far as they can be read, and all that is wrong with them."""
        try:
            if isinstance(source, Path):
                return self.examine_text(read_text(source), str(source))
            text = textwrap.dedent(source.value)
            return self.examine_text(text, source.spot.file, source.spot.line + 1)
        except LoadError as error:
            return [], error.problems

    def examine_text(self, text: str, file: str, first_line: int = 1) -> tuple[list[Level], list[Problem]]:
        try:
            levels, problems = self.parse_levels(text, file, first_line)
        except LoadError as error:
            return [], error.problems
        for level in levels:
            unreadable = any(
                p.spot.line in level.lines and p.code != "unknown-character" for p in problems if p.cell
            )
            try:
                problems += [] if unreadable else lint(self.world(level), level, self.blueprint(level))
            except GameError as error:
                problems.append(Problem(level.spot(None), str(error)))
        return levels, in_order(problems)

    def parse_levels(
        self, text: str, file: str, first_line: int = 1, as_drawn: bool = False
    ) -> tuple[list[Level], list[Problem]]:
        """`as_drawn` takes the text as one picture, in which blank rows and trailing spaces count."""
        check_length(max(text.count("\n"), text.count("\r")), file)
        front_matter, body = split_front_matter(lines := lines_of(text), file, first_line)
        heading = (file, tuple(lines[: len(lines) - len(body)]), first_line)
        if self._last_heading is None or self._last_heading[0] != heading or self._last_heading[1].files:
            self._last_heading = (heading, *self._with_front_matter(front_matter))
        compiler, problems = self._last_heading[1], self._last_heading[2].copy()
        blueprint = compiler.blueprint()
        title = blueprint.settings.title if "title" in front_matter and compiler is not self._compiler else ""
        default_title = (
            re.sub(r"^\d+[-_ ]+", "", PurePath(file).stem).replace("_", " ").replace("-", " ").title()
        )
        if first_line > 1:
            default_title = ""
        if blueprint.settings.level_format == "life":
            seeding, caption, width, height = read_seeding(body, file, blueprint.kinds)
            name = title or caption or default_title
            return [Level(file, text, 1, name, (), (), width, height, compiler, seeding)], problems
        if as_drawn:
            pictures = [("", body)] if body else []
        else:
            body = [(number, line.rstrip()) for number, line in body]
            pictures = find_pictures(body, blueprint.legend, file, blueprint.settings.level_format == "xsb")
        if not pictures and blueprint.settings.size:
            pictures = [("", [(first_line, "")])]
        if not pictures:
            spot = Spot(file, body[0][0] if body else first_line)
            raise LoadError(
                [*problems, Problem(spot, "there is no picture here; draw the level in characters")]
            )
        if len(pictures) > limits.LEVELS:
            raise fault(
                Spot(file), f"this file is over the limit of {limits.LEVELS:,} levels; split it", "over-limit"
            )
        levels = []
        for index, (caption, picture) in enumerate(pictures, 1):
            rows, faults = read_rows(picture, blueprint.legend, file)
            problems += faults
            size = blueprint.settings.size
            least_width, least_height = DEFAULT_ROOM if size == "screen" else size or (1, 1)
            width, height = max(least_width, *map(len, rows)), max(least_height, len(rows))
            if not limits.board_fits(width, height):
                raise fault(Spot(file, picture[0][0]), too_large(width, height), "over-limit")
            name = (
                title or default_title if len(pictures) == 1 else caption or f"{title or default_title} {index}"
            )
            numbers = tuple(number for number, _ in picture)
            levels.append(Level(file, text, index, name, tuple(rows), numbers, width, height, compiler))
        return levels, problems

    def _with_front_matter(self, front_matter: dict[str, Node]) -> tuple[Compiler, list[Problem]]:
        """With faults in the front matter, go on by what can be used, so that the picture's are found too."""
        if not front_matter:
            return self._compiler, []
        misplaced = "belongs to the whole game; move it to game.toml"
        problems = [
            Problem(n.key_spot, f"{key} {misplaced}") for key, n in front_matter.items() if key in GAME_ONLY
        ]
        usable = {key: node for key, node in front_matter.items() if key not in GAME_ONLY}
        for attempt in (usable, {key: node for key, node in usable.items() if key in ("kinds", "legend")}):
            try:
                compiler = self._compile(attempt)
                break
            except LoadError as error:
                problems += error.problems
        else:
            if "legend" in usable:
                raise LoadError(problems)
            compiler = self._compiler
        for name, spot in compiler.unused_tuning.items():
            if name not in self._compiler.unused_tuning:
                problems.append(Problem(spot, unknown("tuning value", name, compiler.used_tuning)))
        return compiler, problems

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
        """Lay out a level, by default the first, as it is when it is played as level `number`.

        Unless it is `started`, it holds only what the picture shows.
        """
        level = level or self.levels[0]
        blueprint = self.blueprint(level, number)
        return lay_out(level, blueprint, number, seed, tick, carried or {}, started)


def _natural_order(path: Path) -> list[tuple[int, str]]:
    """Level 2 comes before level 10."""
    return [
        (int(part), "") if part.isdecimal() else (-1, part) for part in re.split(r"(\d+)", str(path).lower())
    ]
