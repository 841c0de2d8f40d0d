"""Build the world of one level."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle

from ecs_games.board.bulk_placing import place_all
from ecs_games.components import Cell, Kind
from ecs_games.core import limits
from ecs_games.core.collector import gc_paused
from ecs_games.core.dice import Dice
from ecs_games.core.state.copying import duplicate
from ecs_games.core.world import TICKS_PER_SECOND, World
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.levels.lint import lint
from ecs_games.loading.problems import Spot, fault, has_errors
from ecs_games.loading.python.importer import reporting_errors
from ecs_games.rules.rulebook import Rulebook


def build_world(
    level: Level,
    blueprint: Blueprint,
    number: int,
    seed: int,
    tick: int,
    carried: Mapping[str, int],
    started: bool,
) -> World:
    if level.generator:
        level = with_generated_picture(level, blueprint, number, seed)
    settings = blueprint.settings
    world = World(
        level.width,
        level.height,
        systems=blueprint.systems,
        kinds=blueprint.kinds,
        component_types=blueprint.component_types,
        seed=seed_of_level(seed, number),
        rate=TICKS_PER_SECOND if settings.clock == "real" else 1,
        pack=blueprint.pack,
        without_systems=settings.without_systems,
    )
    world.schedule.actions = blueprint.bindings
    world.tick = tick
    world.variables |= {"lives": settings.lives, "level": number, **settings.variables}
    kept = ("score", "lives", *settings.keep)
    world.variables |= {name: value for name, value in carried.items() if name in kept}
    for resource in blueprint.resources:
        world.set_resource(duplicate(resource))
    with gc_paused():
        _populate(world, level, blueprint)
        if started:
            start(world, level, blueprint)
    return world


def with_generated_picture(level: Level, blueprint: Blueprint, number: int, seed: int) -> Level:
    """The level with a picture by its generator. One that fails the game's `[check]` is drawn again."""
    generator, dice = level.generator, Dice(seed_of_level(seed, number))
    if generator is None:
        return level
    spot = Spot(*generator.source)
    width, height = max(level.width, generator.least[0]), max(level.height, generator.least[1])
    for _ in range(limits.GENERATION_TRIES):
        with reporting_errors(spot, f"the generator {generator.name} was drawing"):
            rows = generator.rows(dice, width, height)
        spelling = {char: blueprint.legend.canonical(char) for char in set("".join(rows))}
        if unknown := " ".join(sorted(char for char, known in spelling.items() if known is None)):
            message = f"the generator {generator.name} draws with {unknown}; add each to the legend"
            raise fault(Spot(level.file), message, "unknown-character")
        spelt = tuple(row.translate(str.maketrans(spelling)) for row in rows)
        level = replace(level, rows=spelt, width=width, height=height, generator=None)
        if not blueprint.settings.check:
            return level
        problems = lint(build_world(level, blueprint, number, seed, 0, {}, True), level, blueprint)
        if not has_errors(problems):
            return level
    first = next(each for each in problems if each.severity == "error")
    failure = f"none of {limits.GENERATION_TRIES} pictures by {generator.name} passes the game's check"
    raise fault(spot, f"{failure}; {first.message}", "flaw")


def start(world: World, level: Level, blueprint: Blueprint) -> None:
    """A board that patterns make at random is made again, if the game's `[check]` finds an error in it."""
    if blueprint.settings.check and any(rule.search for rule in world.resource(Rulebook).rules):
        blank = world.snapshot()
        for _ in range(limits.GENERATION_TRIES - 1):
            dice_before = world.random.state
            world.schedule.start()
            dice_after = world.random.state
            if dice_after == dice_before or not has_errors(lint(world, level, blueprint)):
                return
            world.restore(blank)
            world.random.state = dice_after
    world.schedule.start()


def seed_of_level(seed: int, number: int) -> int:
    """A large odd multiplier keeps the seeds of one game's levels far from those of the next seed's."""
    return (seed + (number - 1) * 0x5851F42D4C957F2D) % 2**64


def _populate(world: World, level: Level, blueprint: Blueprint) -> None:
    if level.rows:
        place_all(world, _in_picture(level, blueprint))
    for each in level.placed:
        world.place(each.kind, *each.cell, *map(duplicate, each.components))


def _in_picture(level: Level, blueprint: Blueprint) -> Iterator[tuple[Kind, Cell]]:
    turns = {char: cycle(stacks) for char, stacks in blueprint.legend.entries.items()}
    columns = list(range(level.width))  # So that all the cells of a column share one number.
    for y in range(level.height):
        row = level.rows[y] if y < len(level.rows) else ""
        for x, char in zip(columns, row.ljust(level.width), strict=True):
            if char in turns:
                for kind in next(turns[char]):
                    yield kind, (x, y)
