"""How ghosts differ from other AIs in choosing a way."""

from collections.abc import Sequence

from ecs_games.board.paths.ways import Exit
from ecs_games.components import AI, DOWN, LEFT, RIGHT, UP, Cell, Frightened, Hunter, Kind, Maze
from ecs_games.core.world import World
from ecs_games.systems.ai.steering import Habit
from ecs_games.systems.lifecycle.validation import Clash

_CLOCKWISE = (UP, RIGHT, DOWN, LEFT)


@Habit.on(Frightened)
def panic(world: World, entity: int, cell: Cell, exits: Sequence[Exit]) -> list[Exit]:
    """A random way, or if that is shut, the next one clockwise."""
    first = world.random.below(4)
    return [min(exits, key=lambda option: (_CLOCKWISE.index(option[0]) - first) % 4)]


@Habit.on(Hunter)
def never_up(world: World, entity: int, cell: Cell, exits: Sequence[Exit]) -> list[Exit] | None:
    maze = world.resources.find(Maze)
    if maze is None or cell not in maze.no_up or world.get(entity, AI).route != "greedy":
        return None
    return [option for option in exits if option[0] != UP]


@Clash.on(Hunter)
def aim_ignored(kind: Kind) -> str | None:
    mode = (kind.find(AI) or AI()).mode
    return (
        f'ai = "{mode}" takes no notice of what hunter aims at; write ai = "target"'
        if mode != "target"
        else None
    )
