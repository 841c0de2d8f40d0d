"""Work out a maze's house, tunnels and fruit cell from its picture."""

from collections.abc import Container
from dataclasses import replace

from ecs_games.board.fitting import cells_of, is_solid, next_cell
from ecs_games.board.paths.ways import Ways, ways_admitting
from ecs_games.components import COMPASS, Cell, Landmarks, Leaving, Maze, Player, Position, Resident, resource
from ecs_games.core.events import Flaw
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World

FRUIT_SPOT = "fruit_spot"
THROUGH_DOORS = ("leaving", "eaten")


@resource(frozen=True, cosmetic=True)
class Zones:
    """The cells of the `maze`, as sets. Its doors count as indoors."""

    indoors: frozenset[Cell] = frozenset()
    tunnels: frozenset[Cell] = frozenset()


def doors(world: World) -> list[Cell]:
    """The solids that let out those who are `leaving` a house, in the order drawn."""
    colliders, leaving = world.space.colliders, {"leaving", Leaving}
    found = [door for door in sorted(world.space.doors) if leaving.intersection(colliders[door].admits)]
    return [cell for door in found if is_solid(world, door) for cell in cells_of(world, door)]


def zones(world: World) -> Zones:
    """A maze that had no resident at first is surveyed when one comes."""
    if found := world.resources.find(Zones):
        return found
    if world.entities.having(Resident):
        survey_maze(world)
    return world.resources.find(Zones) or Zones()


@system(Phase.START, needs=Resident)
def survey_maze(world: World) -> None:
    """Find the house and the tunnels."""
    maze = world.resource(Maze)
    starts = [position.cell for _, position, _ in world.query(Position, Player)]
    ways = ways_admitting(world, ())
    outdoors = ways.flood(starts)
    _check_settings(world, maze)
    if maze.house is None:
        gates = [door for door in doors(world) if any(cell in outdoors for _, cell in ways[door])]
        behind = _beyond(ways_admitting(world, THROUGH_DOORS), gates, outdoors)
        maze = replace(maze, house=tuple(sorted(behind.difference(doors(world)))))
    if maze.tunnels is None:
        maze = replace(maze, tunnels=tuple(_tunnels(world, ways, maze.tunnel_length)))
    world.set_resource(maze)
    indoors = (*maze.house, *doors(world)) if maze.house else ()
    world.set_resource(Zones(frozenset(indoors), frozenset(maze.tunnels or ())))


@system(Phase.START, needs=Maze)
def choose_fruit_spot(world: World) -> None:
    """Put `fruit_spot` under the house as in the arcade, or else where the player starts."""
    maze = world.resource(Maze)
    starts = [position.cell for _, position, _ in world.query(Position, Player)]
    spot = maze.fruit or (starts[0] if starts else None)
    if maze.fruit is None and maze.house and starts:
        xs, ys = zip(*maze.house, strict=True)
        x, y = (min(xs) + max(xs)) // 2, max(ys) + 2
        spot, reachable = (x, y), ways_admitting(world, ()).flood(starts)
        if spot not in world.board or spot not in reachable:
            on_board = (cell for cell in reachable if cell in world.board)
            spot = min(on_board, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)
    if spot:
        world.set_resource(Landmarks({FRUIT_SPOT: spot} | world.resource(Landmarks).cells))


def _beyond(ways: Ways, gates: list[Cell], outdoors: Container[Cell]) -> set[Cell]:
    found, frontier = set(gates), list(gates)
    while frontier:
        for _, cell in ways[frontier.pop()]:
            if cell not in found and cell not in outdoors:
                found.add(cell)
                frontier.append(cell)
    return found


def _tunnels(world: World, ways: Ways, length: int) -> list[Cell]:
    """Corridors that run off the board, up to their first junction, and the unseen cells between."""
    board = world.board
    rim = [(x, y) for x in range(board.width) for y in (0, board.height - 1)]
    rim += [(x, y) for y in range(board.height) for x in (0, board.width - 1)]
    found: set[Cell] = set()
    for mouth in rim:
        if mouth in world.space.solids:
            continue
        for dx, dy in COMPASS.values():
            if (mouth[0] + dx, mouth[1] + dy) in board or (dx, dy) not in dict(ways[mouth]):
                continue
            unseen = next_cell(world, mouth, (dx, dy))
            while unseen is not None and unseen not in board:
                found.add(unseen)
                unseen = next_cell(world, unseen, (dx, dy))
            for depth in range(length):
                cell = (mouth[0] - dx * depth, mouth[1] - dy * depth)
                if cell not in board or set(dict(ways[cell])) != {(dx, dy), (-dx, -dy)}:
                    break
                found.add(cell)
    return sorted(found)


def _check_settings(world: World, maze: Maze) -> None:
    if maze.door is not None and maze.door not in doors(world):
        world.emit(Flaw(f"maze.door is {list(maze.door)}, where the picture has no door; cells count from 0"))
    named = {"house": maze.house, "tunnels": maze.tunnels, "no_up": maze.no_up}
    for name, cells in (named | {"fruit": (maze.fruit,) if maze.fruit else ()}).items():
        for cell in cells or ():
            if cell not in world.board or cell in world.space.solids:
                # A maze is often edited without its front matter, and these only tune it.
                message = f"maze.{name} names {list(cell)}, which is not an open cell; cells count from 0"
                world.emit(Flaw(message, cell if cell in world.board else None, is_error=name == "fruit"))
                break
