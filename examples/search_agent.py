"""Solve a turn-based level in the fewest moves. `ecs-games solve` does the same, only much faster.

python examples/search_agent.py [GAME [LEVEL]]
"""

import sys
from collections import deque

from ecs_games import Playthrough


def solve(start: Playthrough) -> list[str] | None:
    frontier, seen = deque([(start, [])]), {start.position_key()}
    while frontier:
        play, moves = frontier.popleft()
        for action in play.legal_actions():
            with play.trying(action):
                if play.world.status == "won":
                    return [*moves, action]
                # Two ways to one position need not both be followed. Only a new one is worth a clone.
                if play.position_key() not in seen:
                    seen.add(play.position_key())
                    frontier.append((play.clone(), [*moves, action]))
    return None


if __name__ == "__main__":
    game, level = (*sys.argv[1:], *("sokoban", "2")[len(sys.argv) - 1 :])
    print(*solve(Playthrough(game, first=int(level))) or ["There is no solution."])
