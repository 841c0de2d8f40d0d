"""Minimax with alpha-beta pruning: Pac-Man moves, the ghosts that are near do their worst, and so on.

ecs-games play pacman --agent examples/minimax_agent.py
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import inf

from ecs_games import Playthrough, Position
from ecs_games.board import distances

DEPTH, NEAR = 2, 6
Cell = tuple[int, int]


def agent(play: Playthrough) -> str:
    lives = play.world.variables["lives"]

    @cache
    def steps_from(cell: Cell) -> dict[Cell, int]:
        return distances(play.world, cell)

    def gaps(state: Playthrough, selector: str) -> dict[int, int]:
        """How far Pac-Man is from each of these."""
        world = state.world
        steps = steps_from(world.get(world.every("pacman")[0], Position).cell)
        return {each: steps.get(world.get(each, Position).cell, 99) for each in world.every(selector)}

    def threats(state: Playthrough) -> dict[int, int]:
        ghosts = gaps(state, "ghost").items()
        is_harmless = state.world.entities.named("frightened")
        return {ghost: gap for ghost, gap in ghosts if gap <= NEAR and ghost not in is_harmless}

    def replies(state: Playthrough) -> Iterator[dict[int, str]]:
        """Each way in which the near ghosts could move at once."""
        choices = {ghost: moves for ghost in threats(state) if (moves := state.legal_actions(ghost))}
        return (dict(zip(choices, moves, strict=True)) for moves in product(*choices.values()))

    def worth(state: Playthrough) -> float:
        fear = sum(200 / (1 + gap) for gap in threats(state).values())
        return state.score - min(gaps(state, "dot").values(), default=0) / 8 - fear

    def best(state: Playthrough, depth: int, alpha: float, beta: float) -> tuple[float, str]:
        if state.world.variables["lives"] < lives:
            return -10_000 - depth, ""
        if depth == 0 or state.world.status != "playing":
            return worth(state), ""
        chosen = ""
        for action in state.legal_actions():
            worst = beta
            for moves in replies(state):
                future = state.after(action, moves)
                # Points are worth a little more the sooner they come, or he would put them off for ever.
                gain = (future.score - state.score) / 2
                worst = min(worst, gain + best(future, depth - 1, alpha - gain, worst - gain)[0])
                if worst <= alpha:
                    break
            if worst > alpha:
                alpha, chosen = worst, action
            if alpha >= beta:
                break
        return alpha, chosen

    return best(play, DEPTH, -inf, inf)[1]
