"""Solve a turn-based level in the fewest moves, with nothing but `clone` and `step`.

python examples/search_agent.py [GAME [LEVEL]]
"""

import sys
from collections import deque

from ecs_games import Kind, Playthrough, Position, Velocity
from ecs_games.components import Pushable


def layout(play: Playthrough) -> frozenset[tuple[str, tuple[int, int]]]:
    """Where the things that move are. Two ways to one layout need not both be followed."""
    movers = (*play.world.query(Kind, Position, Velocity), *play.world.query(Kind, Position, Pushable))
    return frozenset((kind.name, position.cell) for _, kind, position, _ in movers)


def solve(start: Playthrough) -> list[str] | None:
    frontier, seen = deque([(start, [])]), {layout(start)}
    while frontier:
        play, moves = frontier.popleft()
        for action in play.actions:
            future = play.clone()
            future.step(action)
            if future.world.status == "won":
                return [*moves, action]
            if future.world.status == "playing" and layout(future) not in seen:
                seen.add(layout(future))
                frontier.append((future, [*moves, action]))
    return None


if __name__ == "__main__":
    game, level = (*sys.argv[1:], *("sokoban", "2")[len(sys.argv) - 1 :])
    print(*solve(Playthrough(game, first=int(level))) or ["There is no solution."])
