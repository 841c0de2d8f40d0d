"""Write out a new level of a game that makes its own, whether by a generator or as the level starts."""

from dataclasses import replace
from typing import Any

from ecs_games.components import Player, Position
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.schedule.system import Phase
from ecs_games.core.world import World
from ecs_games.loading.formats.level_file import FENCE, Level, split_front_matter
from ecs_games.loading.formats.rows import too_large
from ecs_games.loading.game import Game
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.levels.building import build_world, with_generated_picture
from ecs_games.loading.levels.lint import lint
from ecs_games.loading.levels.world_as_level import picture_of, stacks_of
from ecs_games.loading.problems import LoadError, Spot, fault
from ecs_games.loading.text import lines_of
from ecs_games.loading.toml.nodes import bare
from ecs_games.loading.toml.writing import toml_lines
from ecs_games.rules.rulebook import Rulebook
from ecs_games.rules.start_rules import starts_with_patterns
from ecs_games.systems.grid.making_room import make_room_at_start
from ecs_games.systems.rules import open_rulebook


def generate_level(
    game: Game, seed: int = 0, size: tuple[int, int] | None = None, index: int | None = None
) -> str:
    """Return the text of a random level: the one that play with this seed would start on.

    It is drawn by the game's `generator`, or else built as its first level is. `index` chooses another of the
    game's levels to imitate. It raises LoadError if the game cannot make a level.
    """
    if size and not (min(size) > 0 and limits.board_fits(*size)):
        raise fault(_spot(game), too_large(*size), "over-limit")
    level = _source(game, index)
    number = 1 if game.settings.after_win == "stop" else index or 1
    heading = {key: bare(node) for key, node in split_front_matter(lines_of(level.text), level.file)[0].items()}
    if size:
        level = _resized(game, level, size)
    try:
        if level.generator:
            return _by_generator(game, level, heading, number, seed)
        return _by_starting(game, level, heading, number, seed)
    except GameError as error:
        raise fault(_spot(game), f"no level could be written: {error}") from None


def makes_its_levels(game: Game) -> bool:
    """Whether `generate_level` is worth trying, as far as can be told without making one."""
    blueprint = game.blueprint()
    has_starter = any(each.phase is Phase.START and not each.built_in for each in blueprint.systems)
    return bool(game.settings.generator) or has_starter or starts_with_patterns(blueprint.rulebook)


def _spot(game: Game) -> Spot:
    return Spot(str(game.path or game.name))


def _source(game: Game, index: int | None) -> Level:
    if index is None and game.settings.generator:
        # Read a blank board, as for a game with no level files, so that the generator is used.
        return game.parse_levels("", _spot(game).file, first_line=2)[0][0]
    if (index or 1) > len(game.levels):
        raise fault(_spot(game), f"there is no level {index}; give an --index from 1 to {len(game.levels)}")
    return game.levels[(index or 1) - 1]


def _resized(game: Game, level: Level, size: tuple[int, int]) -> Level:
    least = level.generator.least if level.generator else (max([1, *map(len, level.rows)]), len(level.rows))
    if size[0] < least[0] or size[1] < least[1]:
        message = f"a level of {size[0]}x{size[1]} is too small; ask for {least[0]}x{least[1]} or more"
        raise fault(_spot(game), message, "out-of-range")
    return replace(level, width=size[0], height=size[1])


def _by_generator(game: Game, level: Level, heading: dict[str, Any], number: int, seed: int) -> str:
    blueprint = game.blueprint(level, number)
    level = with_generated_picture(level, blueprint, number, seed)
    heading = {key: value for key, value in heading.items() if key not in ("generator", "size")}
    is_padded = blueprint.settings.size or max(len(row.rstrip()) for row in level.rows) < level.width
    return _text(
        heading | ({"size": [level.width, level.height]} if is_padded else {}),
        list(map(blueprint.legend.spell, level.rows)),
    )


def _by_starting(game: Game, level: Level, heading: dict[str, Any], number: int, seed: int) -> str:
    blueprint = game.blueprint(level, number)
    starters = [each for each in blueprint.systems if each.phase is Phase.START]
    # The framework's other systems add such things as a snake's tail, and will do so for the picture too.
    later = [
        each.name for each in starters if each.built_in and each not in (open_rulebook, make_room_at_start)
    ]

    def started(level: Level, without: list[str], started: bool = True) -> World:
        usual = game.blueprint(level, number)
        settings = replace(usual.settings, without_systems=(*usual.settings.without_systems, *later, *without))
        return build_world(level, replace(usual, settings=settings), number, seed, 0, {}, started)

    before, world = started(level, [], started=False), started(level, [])
    board = stacks_of(world)
    makers = [
        each.name for each in starters if not each.built_in and stacks_of(started(level, [each.name])) != board
    ]
    is_built = makers or starts_with_patterns(world.resource(Rulebook)) or not before.entities.having(Position)
    if not is_built or board == stacks_of(before):
        remedy = "give it a generator, or `start` rules that make its board"
        message = f"{game.name} does not generate its levels; {remedy}"
        if game.settings.generator:
            message = "that level is drawn, and not generated; leave out --index"
        raise fault(_spot(game), message, "no-generator")
    _refuse_flawed(game, game.world(level, number=number, seed=seed), level, blueprint)
    rows, legend = picture_of(world)
    changed = {name: value for name, value in world.variables.items() if before.variables.get(name) != value}
    heading |= {"generated": True, "size": [level.width, level.height]}
    if makers:
        heading["without_systems"] = [*blueprint.settings.without_systems, *makers]
    for key, table in (("variables", changed), ("legend", legend)):
        heading |= {key: heading.get(key, {}) | table} if table else {}
    text = _text(heading, list(map(blueprint.legend.spell, rows)))
    try:
        again = [stacks_of(started(each, [])) for each in game.parse_levels(text, "generated.txt")[0]]
    except LoadError:
        again = []
    if again != [board]:
        raise GameError("a picture of its board does not come out the same when it is read again")
    return text


def _refuse_flawed(game: Game, world: World, level: Level, blueprint: Blueprint) -> None:
    errors = [each.message for each in lint(world, level, blueprint) if each.severity == "error"]
    if not world.entities.having(Player) and any(kind.find(Player) for kind in world.kinds.values()):
        errors.append("the rules found no place for the player")
    if errors:
        failure = f"no level of {level.width}x{level.height} came out right, so try another size or seed"
        raise fault(_spot(game), f"{failure}: {errors[0]}", "flaw")


def _text(heading: dict[str, Any], rows: list[str]) -> str:
    return "\n".join([FENCE, *toml_lines(heading), FENCE, *rows] if heading else rows) + "\n"
