"""Solve a turn-based level in the fewest moves, by breadth-first search. `ecs-games solve` is much faster.

python examples/search_agent.py [GAME [LEVEL]]
"""

import sys
from collections import deque

from ecs_games import Playthrough


def solve(start: Playthrough) -> list[str] | None:
    # The states that are still to be explored, each with the moves that lead to it.
    frontier = deque([(start, [])])
    seen = {start.position_key()}
    while frontier:
        play, moves = frontier.popleft()
        for action in play.legal_actions():
            with play.trying(action):
                if play.world.status == "won":
                    return [*moves, action]
                # Skip a state that was reached before: the earlier way to it is at least as short.
                if play.position_key() not in seen:
                    seen.add(play.position_key())
                    frontier.append((play.clone(), [*moves, action]))
    return None


if __name__ == "__main__":
    game = sys.argv[1] if len(sys.argv) > 1 else "sokoban"
    level = int(sys.argv[2]) if len(sys.argv) > 2 else 2
    solution = solve(Playthrough(game, first=level))
    print("There is no solution." if solution is None else " ".join(solution))
