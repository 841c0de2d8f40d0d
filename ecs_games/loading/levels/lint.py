"""Find what is wrong with a level's world, by the game's `[check]`."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, product
from typing import Literal

from ecs_games.board.fitting import EDGE, cells_of, is_solid, obstacles
from ecs_games.board.floor import is_free
from ecs_games.board.paths.portals import reach
from ecs_games.board.paths.ways import Ways, flood, ways_admitting
from ecs_games.components import (
    COMPASS,
    Attached,
    Cell,
    Collider,
    Ground,
    Kind,
    Player,
    Position,
    Pushable,
    Shooter,
    Spawner,
    Velocity,
)
from ecs_games.components.declare import key_for
from ecs_games.components.description import is_built_in
from ecs_games.components.values import Selector, selector_name
from ecs_games.core.events import Flaw
from ecs_games.core.printing import name_for
from ecs_games.core.world import World
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.language.legend import Legend
from ecs_games.loading.language.settings import Check
from ecs_games.loading.problems import Problem
from ecs_games.rules.effects.verbs import give
from ecs_games.rules.rulebook import Rulebook, RuleMemory

_ROWS_OF_A_SHAPE = 3
"""This many rows of one odd width in a row are a step or an alcove, and not a slip."""
_SHUT_IN_RATIO = 3
"""A player is shut in if the things that it cannot reach outnumber the cells that it can by this much."""


def flaws(world: World, level: Level) -> list[Problem]:
    """What the START systems have found."""
    return [_problem(level, flaw) for flaw in world.events(Flaw)]


def lint(world: World, level: Level, blueprint: Blueprint, visitors: Collection[str] = ()) -> list[Problem]:
    """`visitors` are the names of players who arrive from another level, and so need not be drawn."""
    needs_player = any(kind.find(Player) for kind in blueprint.legend.kinds())
    check = blueprint.settings.check or Check(at_least_one=("player",) if needs_player else ())
    layout = [] if level.has_unread_cells else list(_layout(level, blueprint, check))
    found = [
        *_wrong_counts(world, check, blueprint, level, visitors),
        *_unreachable(world, check, is_as_meant=not (layout or level.has_unread_cells)),
        *_no_room(world),
        *_overlaps(world),
        *layout,
    ]
    memory = world.resources.find(RuleMemory)
    if memory and not memory.may_win and not found:
        found.append(Flaw("this level is won before it starts, so it will not end by itself", None, False))
    return flaws(world, level) + [_problem(level, flaw) for flaw in found]


def _problem(level: Level, flaw: Flaw) -> Problem:
    severity: Literal["error", "warning"] = "error" if flaw.is_error else "warning"
    return level.locate(Problem(level.spot(flaw.cell), flaw.message, severity, flaw.cell, "flaw"))


def _name(world: World, entity: int) -> str:
    return _in_words(name_for(world.entities.components(entity)))


def _in_words(selector: Selector) -> str:
    """Someone who draws a level reads "power pellet", and may never have seen `power_pellet`."""
    return selector_name(selector).replace("_", " ")


def _cells_of(world: World, selector: Selector) -> dict[int, Cell]:
    """The cell of each such entity. One with no Position is nowhere, so it is left out."""
    return {entity: cell for entity in world.every(selector) if (cell := world.cell_of(entity))}


def _wrong_counts(
    world: World, check: Check, blueprint: Blueprint, level: Level, visitors: Collection[str]
) -> Iterator[Flaw]:
    def draw_one(name: Selector) -> str:
        if level.placed and not level.rows:
            return "place one, such as by a tile or an object of that class, or by the game's tiled.tiles"
        component = blueprint.component_types.get(name) if isinstance(name, str) else name
        kinds = [k.name for k in blueprint.kinds.values() if any(type(e) is component for e in k.components)]
        named = (selector_name(name), *kinds)
        chars = [char for each in named for char in blueprint.legend.characters_of(each)]
        listed = " or ".join(map(blueprint.legend.spell, dict.fromkeys(chars)))
        return f"draw one with {listed}" if chars else "add one to the legend"

    for name in (*check.exactly_one, *check.at_least_one, *check.expected):
        entities = world.every(name)
        if not entities and (key_for(name) if isinstance(name, type) else name) not in visitors:
            sorts = [kind.name for kind in blueprint.kinds.values() if name in kind.ancestors]
            missing = _in_words(tuple(sorts) if 0 < len(sorts) <= 2 else name)
            yield Flaw(f"there is no {missing}; {draw_one(name)}", None, name not in check.expected)
        elif len(entities) > 1 and name in check.exactly_one:
            first = _where(level, world.cell_of(entities[0]))
            message = f"{_in_words(name)} is drawn {len(entities)} times{first}; keep one"
            yield Flaw(message, world.cell_of(entities[1]))
    counts = {name: world.count(name) for name in check.as_many}
    # A character that could not be read may be the one that is missing.
    if len(set(counts.values())) > 1 and not level.has_unread_cells:
        listed = " and ".join(f"{count} of {_in_words(name)}" for name, count in counts.items())
        yield Flaw(f"there are {listed}; draw as many of one as of the other")


def _where(level: Level, cell: Cell | None) -> str:
    if cell is None:
        return ""
    if not level.rows:
        return f", first at {cell[0]}, {cell[1]}"
    if not level.lines:
        return f", first in row {cell[1] + 1}, column {cell[0] + 1}"
    _, line, column = level.spot(cell)
    return f", first on line {line}, column {column}"


def _layout(level: Level, blueprint: Blueprint, check: Check) -> Iterator[Flaw]:
    """Slips in how the rows are typed. A game with tunnels has rectangular levels, so more of them show."""
    yield from _indent(level, blueprint)
    if check.tunnels:
        yield from _blank_rows(level.rows, blueprint.legend)
        yield from _odd_rows(level.rows, blueprint.legend)


def _blank_rows(rows: Sequence[str], legend: Legend) -> Iterator[Flaw]:
    blank = [y for y, row in enumerate(rows) if not row.strip()]
    if not blank:
        return
    above, below = "".join(rows[: blank[0]][-1:]), next(filter(str.strip, rows[blank[0] :]), "")
    if above and below and all(map(legend.is_wall, set(above + below) - {" "})):
        message = "this blank line does not separate two levels, as one of them has no player; draw one in each"
    else:
        more = f" (so do {len(blank) - 1} more)" if len(blank) > 1 else ""
        remedy = "delete it, or start it with ; to keep it as a comment"
        message = f"this blank line counts as a row of floor{more}; {remedy}"
    yield Flaw(message, (0, blank[0]), is_error=False)


def _odd_rows(rows: Sequence[str], legend: Legend) -> Iterator[Flaw]:
    """Rows that are out of line with the outer wall that most of the others share."""
    extents = [(len(row) - len(row.lstrip()), len(row)) for row in rows]
    walls = set(filter(legend.is_wall, {row[-1:] for row in rows}))
    walled = [extent for extent, row in zip(extents, rows, strict=True) if row[-1:] in walls]
    [((left, right), count)] = Counter(walled).most_common(1) or [((0, 0), 0)]
    if 2 * count <= len(walled):
        return
    for (start, end), run in groupby(range(len(rows)), extents.__getitem__):
        ys = list(run)
        # Equal margins on both sides are a shape too, such as a rounded corner or the side of a tunnel.
        if end != right and start - left != right - end and len(ys) < _ROWS_OF_A_SHAPE:
            yield from filter(None, (_odd_row(rows[y], y, left, right, walls) for y in ys))


def _odd_row(row: str, y: int, left: int, right: int, walls: set[str]) -> Flaw | None:
    """The other rows run from column `left` to just before `right`."""
    start, end = len(row) - len(row.lstrip()), len(row)
    widths = f"this row is {end} wide, where the others are {right}"
    cells = "a cell" if abs(end - right) == 1 else f"{abs(end - right)} cells"
    if end - start == right - left:
        message = f"this row starts in column {start + 1}, and the others in column {left + 1}; line it up"
        return Flaw(message, (start, y), is_error=False)
    if row[right:].strip():
        remedy = "break it in two" if end == 2 * right else f"take {cells} out"
        return Flaw(f"{widths}; {remedy}", (right, y), is_error=False)
    # A tunnel's row is short once its spaces are stripped, but it does not start and end as a walled row does.
    if start == left and row[-1:] in walls:
        return Flaw(f"{widths}; put {cells} back, or fill it out with wall", (end, y), is_error=False)
    return None


def _indent(level: Level, blueprint: Blueprint) -> Iterator[Flaw]:
    """Floor outside the wall breaks a tunnel, and food may be put there. In a puzzle it does no harm."""
    rows = [row for row in level.rows if row.strip()]
    indent = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    has_tunnels = blueprint.settings.check and blueprint.settings.check.tunnels
    if indent and len(rows) > 2 and level.lines and (has_tunnels or blueprint.settings.clock == "real"):
        sides = {row[indent] for row in (rows[0], rows[1], rows[-1])} | set(rows[0][indent:])
        if all(map(blueprint.legend.is_wall, sides - {" "} if has_tunnels else sides)):
            message = f"every row is indented by {indent}, and spaces count as floor; take the indent away"
            yield Flaw(message, (0, 0), is_error=False)


def _overlaps(world: World) -> Iterator[Flaw]:
    """A picture shows only one cell of a large entity, so the rest is easily drawn into a wall."""
    for entity in sorted(world.space.covered):
        cell = world.get(entity, Position).cell
        walls = [each for each in obstacles(world, entity, cell) if each == EDGE or world.has(each, Kind)]
        if walls and is_solid(world, entity) and not world.has(entity, Attached):
            where = "off the board" if walls[0] == EDGE else f"in a {_name(world, walls[0])}"
            message = f"part of this {_name(world, entity)} lies {where}; leave room for its collider.cells"
            yield Flaw(message, cell, is_error=False)


def _no_room(world: World) -> Iterator[Flaw]:
    """A kind that is drawn as floor leaves no cell free, unless it is marked as ground."""
    places = [call.arguments.get(word) for call in world.resource(Rulebook).calls() for word in ("at", "to")]
    places += [
        maker.at for kind in world.kinds.values() for maker in (kind.find(Spawner), kind.find(Shooter)) if maker
    ]
    if "random" not in places:
        return
    cells = [(x, y) for x in range(world.board.width) for y in range(world.board.height)]
    if not any(is_free(world, cell) for cell in cells):
        lying = Counter(
            kind.name
            for entity, kind in world.query(Kind, without=(Ground, Velocity))
            if not is_solid(world, entity)
        )
        for name, count in lying.most_common(1):
            if count > 1:
                yield Flaw(
                    f"no cell is free for `at random`; if {name} is floor, give it ground = true", None, False
                )


def reached_by_players(world: World, ways: Ways | None = None) -> set[Cell]:
    starts = [position.cell for _, position, _ in world.query(Position, Player)]
    if not starts:
        return set()
    ways = _ways_of_players(world) if ways is None else ways
    return ways.covered(reach(world, ways, starts))


def _ways_of_players(world: World) -> Ways:
    player = world.query(Position, Player)[0][0]
    # A door is no obstacle if some rule gives what it admits.
    keys = [call.arguments["component"] for call in world.resource(Rulebook).calls() if call.effect is give]
    # A game's own systems may give any of its own components.
    keys += [each for each in world.space.admitted if isinstance(each, type) and not is_built_in(each)]
    own = [name for name in world.space.admitted if world.matches(player, name)]
    plain = ways_admitting(world, (*own, *keys), like=player)
    return Ways(
        world,
        plain.traveller,
        {*world.entities.having(Velocity), *world.entities.having(Pushable)}.__contains__,
    )


def _unreachable(world: World, check: Check, is_as_meant: bool) -> Iterator[Flaw]:
    """Unless the picture `is_as_meant`, warnings are left out, as they would point away from the slip."""
    players = world.query(Position, Player)
    if not players or not (check.reachable or check.free or check.tunnels):
        return
    reached = reached_by_players(world, ways := _ways_of_players(world))
    pockets = [pocket for name in check.reachable for pocket in _pockets(world, name, reached, ways)]
    if any(len(pocket) > _SHUT_IN_RATIO * len(reached) for pocket in pockets):
        player, position, _ = players[0]
        message = f"this {_name(world, player)} is shut in, away from the rest; open a way or move it"
        yield Flaw(message, position.cell)
        return
    for first, *others in pockets:
        more = f", nor can {len(others)} more beside it" if others else ""
        message = f"this {_name(world, first)} cannot be reached{more}; open a way or remove it"
        yield Flaw(message, world.cell_of(first))
    if is_as_meant:
        yield from _sealed_in(world, check, reached)
        if check.tunnels and world.space.edges.rule == "wrap":
            yield from _one_sided_tunnels(world, reached)


def _pockets(world: World, name: Selector, reached: set[Cell], ways: Ways) -> Iterator[list[int]]:
    """Such entities that are out of reach, grouped by the area that they are in."""
    placed = _cells_of(world, name).items()
    cut_off = {cell: entity for entity, cell in placed if reached.isdisjoint(cells_of(world, entity))}
    for cell in list(cut_off):
        if cell in cut_off:
            first, around = cut_off.pop(cell), flood([cell], ways.__getitem__)
            yield [first, *(cut_off.pop(other) for other in around if other in cut_off)]


def _sealed_in(world: World, check: Check, reached: set[Cell]) -> Iterator[Flaw]:
    for name in check.free:
        # A door that admits a component, and not a kind, may open to them later.
        states = [each for each in world.space.admitted if each not in world.kinds]
        open_to_them = ways_admitting(world, (*states, name)).flood(reached)
        sealed = [
            entity
            for entity, cell in _cells_of(world, name).items()
            if cell not in open_to_them or _is_too_wide(world, entity, (*states, name), reached)
        ]
        if sealed:
            more = f", like {len(sealed) - 1} more" if len(sealed) > 1 else ""
            message = f"this {_name(world, sealed[0])} is sealed in{more}; give it a door or a gap in the wall"
            yield Flaw(message, world.cell_of(sealed[0]), is_error=False)


def _is_too_wide(world: World, entity: int, names: tuple[Selector, ...], reached: set[Cell]) -> bool:
    if entity not in world.space.covered:
        return False
    ways = ways_admitting(world, names, like=entity)
    return reached.isdisjoint(ways.covered(reach(world, ways, [world.get(entity, Position).cell])))


def _one_sided_tunnels(world: World, reached: set[Cell]) -> Iterator[Flaw]:
    board = world.board
    for side, (dx, dy) in zip(("top", "left", "bottom", "right"), COMPASS.values(), strict=True):
        columns = range(board.width) if dy else [0 if dx < 0 else board.width - 1]
        rows = range(board.height) if dx else [0 if dy < 0 else board.height - 1]
        mouths = [cell for cell in product(columns, rows) if cell in reached]
        shut = [
            (x, y)
            for x, y in mouths
            if any(
                not world.has(solid, Velocity) and world.has(solid, Collider)
                for solid in world.space.solids.get(((x + dx) % board.width, (y + dy) % board.height), ())
            )
        ]
        if len(shut) > max(len(columns) * len(rows) / 2, 2):
            yield Flaw(f"the {side} edge has no wall; draw one along it", shut[0], is_error=False)
        elif shut:
            more = f" (so are {len(shut) - 1} more on this side)" if len(shut) > 1 else ""
            remedy = "open the cell at the opposite edge, or wall this one"
            yield Flaw(f"this tunnel in the {side} edge is one-sided{more}; {remedy}", shut[0], is_error=False)
