"""Read the text of a level file: its front matter, and then the rest by its format."""

from functools import cached_property
from pathlib import Path

from ecs_games.core import limits
from ecs_games.loading.formats.declare import LevelFile, LevelFormat, LevelPlan, choose_format
from ecs_games.loading.formats.files_beside import FilesBeside
from ecs_games.loading.formats.level_file import Level, split_front_matter, stem_of, without_number
from ecs_games.loading.formats.pictures import plan_of
from ecs_games.loading.formats.rows import read_rows, too_large
from ecs_games.loading.formats.sheets import Row
from ecs_games.loading.formats.sokoban import xsb
from ecs_games.loading.language.assets import Assets
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.language.compiler import Compiler
from ecs_games.loading.language.settings import GAME_ONLY
from ecs_games.loading.layers import Layers
from ecs_games.loading.levels.sources import find_level_sources
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, no_such
from ecs_games.loading.python.importer import python_error
from ecs_games.loading.python.validation import definition_of
from ecs_games.loading.text import check_length, lines_of
from ecs_games.loading.toml.nodes import Node
from ecs_games.systems.grid.generators import Generator

DEFAULT_ROOM = (38, 20)
"""The cells that fit a terminal of 80 by 24."""


class LevelReader:
    def __init__(self, layers: Layers, folder: Path) -> None:
        self._layers, self._folder = layers, folder
        self.compiler = self._compile({})
        """For a level with no front matter."""
        # The editor reads the same front matter again after every stroke.
        self._last_heading: tuple[object, Compiler, list[Problem]] | None = None

    def format_of(self, file: str) -> LevelFormat:
        blueprint = self.compiler.blueprint()
        return choose_format(blueprint.pack, blueprint.settings.level_format, file)

    def read(
        self, text: str, file: str, first_line: int, as_drawn: bool, beside: FilesBeside
    ) -> tuple[list[Level], list[Problem]]:
        check_length(max(text.count("\n"), text.count("\r")), file)
        front_matter, body = split_front_matter(lines := lines_of(text), file, first_line)
        heading = (file, tuple(lines[: len(lines) - len(body)]), first_line)
        if self._last_heading is None or self._last_heading[0] != heading or self._last_heading[1].files:
            self._last_heading = (heading, *self._with_front_matter(front_matter))
        compiler, problems = self._last_heading[1], self._last_heading[2].copy()
        blueprint = compiler.blueprint()
        source = LevelFile(file, body, blueprint.legend, blueprint.kinds, blueprint, beside)
        plans = self._plans(source, as_drawn)
        problems += source.warnings
        generator = None
        # A level file with no picture is an error, unless it asks for a generator itself.
        is_blank_board = not text and first_line > 1
        if not plans and (is_blank_board or "generator" in front_matter):
            generator = blueprint.pack.named(Generator).get(blueprint.settings.generator or "")
        if generator:
            plans = [LevelPlan(size=_generated_size(generator, blueprint, Spot(file)))]
        if not plans and blueprint.settings.size:
            plans = [plan_of([Row(first_line, "")])]
        if not plans:
            spot = Spot(file, body[0][0] if body else first_line)
            message = "there is no picture here; draw the level in characters"
            raise LoadError([*problems, Problem(spot, message, code="no-level")])
        title = blueprint.settings.title if "title" in front_matter and compiler is not self.compiler else ""
        usual = title or ("" if first_line > 1 else _title_from(file))
        levels = []
        for index, plan in enumerate(plans, 1):
            name = title or plan.title or usual if len(plans) == 1 else plan.title or f"{usual} {index}"
            rows, columns, faults = read_rows(plan, blueprint.legend, file) if plan.rows else ([], (), [])
            width, height = _board_size(plan, rows, blueprint, Spot(file, *plan.lines[:1]))
            level = Level(
                file,
                text,
                index,
                title=name,
                rows=tuple(rows),
                lines=tuple(plan.lines),
                width=width,
                height=height,
                compiler=compiler,
                placed=tuple(plan.placed),
                generator=generator,
                columns=columns,
                separator=plan.separator,
                beside=beside,
                has_unread_cells=bool(faults),
            )
            compiler.gallery.drawings.update(plan.drawings)
            levels.append(level)
            problems += (level.locate(each) for each in faults)
        return levels, problems

    def _plans(self, file: LevelFile, as_drawn: bool) -> list[LevelPlan]:
        chosen = self.format_of(file.name)
        if as_drawn and not chosen.exclusive:
            return [plan_of([Row(*each) for each in file.lines])] if file.lines else []
        try:
            plans = chosen.read(file)
        except LoadError:
            raise
        except Exception as error:
            when = f"the level format {chosen.name} was reading {file.name}"
            raise python_error(error, definition_of(chosen).spot, when) from None
        if len(plans) > limits.LEVELS:
            raise fault(
                Spot(file.name),
                f"this file is over the limit of {limits.LEVELS:,} levels; split it",
                "over-limit",
            )
        for kind in (each.kind for plan in plans for each in plan.placed):
            if isinstance(kind, str) and kind not in file.kinds:
                raise no_such(Spot(file.name), "kind", kind, file.kinds)
        return plans

    def _compile(self, front_matter: dict[str, Node], like: Compiler | None = None) -> Compiler:
        layers = self._layers
        assets = Assets(layers.folders, self._folder)
        return Compiler(layers.added, [*layers.tables, front_matter], assets, self._has_many_levels, like)

    @cached_property
    def _has_many_levels(self) -> bool:
        try:
            sources = find_level_sources(self._layers, self._folder)
        except LoadError:
            return False
        return len(sources) > 1 or any(isinstance(each, Path) and xsb.claims(each.name) for each in sources)

    def _with_front_matter(self, front_matter: dict[str, Node]) -> tuple[Compiler, list[Problem]]:
        """If the front matter has errors, use what can be used, so that the picture's errors are found too."""
        if not front_matter:
            return self.compiler, []
        misplaced = "belongs to the whole game; move it to game.toml"
        game_only = set(GAME_ONLY) - self.compiler.blueprint().pack.resources.keys()
        problems = [
            Problem(n.key_spot, f"{key} {misplaced}") for key, n in front_matter.items() if key in game_only
        ]
        usable = {key: node for key, node in front_matter.items() if key not in game_only}
        for attempt in (usable, {key: node for key, node in usable.items() if key in ("kinds", "legend")}):
            try:
                compiler = self._compile(attempt, self.compiler)
                break
            except LoadError as error:
                problems += error.problems
        else:
            if "legend" in usable:
                raise LoadError(problems)
            compiler = self.compiler
        for name, spot in compiler.unused_tuning.items():
            if name not in self.compiler.unused_tuning:
                problems += no_such(spot, "tuning value", name, compiler.used_tuning).problems
        return compiler, problems + [each for each in compiler.warnings if each not in self.compiler.warnings]


def _title_from(file: str) -> str:
    return without_number(stem_of(file)).replace("_", " ").replace("-", " ").title()


def _generated_size(generator: Generator, blueprint: Blueprint, spot: Spot) -> tuple[int, int]:
    size, (least_width, least_height) = blueprint.settings.size, generator.least
    width, height = DEFAULT_ROOM if size == "screen" else size or generator.size
    if not limits.board_fits(width, height):
        raise fault(spot, too_large(width, height), "over-limit")
    if size != "screen" and (width < least_width or height < least_height):
        remedy = f"make the size [{least_width}, {least_height}] or more"
        raise fault(spot, f"{generator.name} cannot draw in {width} by {height}; {remedy}", "out-of-range")
    return width, height


def _board_size(plan: LevelPlan, rows: list[str], blueprint: Blueprint, spot: Spot) -> tuple[int, int]:
    size = plan.size or blueprint.settings.size
    least_width, least_height = DEFAULT_ROOM if size == "screen" else size or (1, 1)
    width, height = max([1, least_width, *map(len, rows)]), max(1, least_height, len(rows))
    # With no picture, nothing is done for each cell, so only the sides are limited.
    if not (limits.board_fits(width, height) if rows else max(width, height) <= limits.BOARD_SIDE):
        raise fault(spot, too_large(width, height), "over-limit")
    return width, height
