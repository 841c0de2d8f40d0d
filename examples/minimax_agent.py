"""Minimax with alpha-beta pruning: choose the move that ends best if the nearby ghosts play perfectly.

ecs-games play pacman --agent examples/minimax_agent.py
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import inf

from ecs_games import Playthrough, Position
from ecs_games.board import distances

DEPTH = 2
"""How many of Pac-Man's moves to look ahead."""
NEAR = 6
"""A ghost that is more steps away than this is no threat."""
Cell = tuple[int, int]


def agent(play: Playthrough) -> str:
    world = play.world
    lives = world.variables["lives"]

    @cache
    def steps_from(cell: Cell) -> dict[Cell, int]:
        return distances(world, cell)

    def gaps(selector: str) -> dict[int, int]:
        """The number of steps from Pac-Man to each entity of this kind."""
        steps = steps_from(world.get(world.every("pacman")[0], Position).cell)
        return {each: steps.get(world.get(each, Position).cell, 99) for each in world.every(selector)}

    def threats() -> dict[int, int]:
        near = {ghost: gap for ghost, gap in gaps("ghost").items() if gap <= NEAR}
        return {ghost: gap for ghost, gap in near.items() if not world.matches(ghost, "frightened")}

    def replies() -> Iterator[dict[int, str]]:
        """Every combination of moves that the nearby ghosts could make."""
        choices = {ghost: moves for ghost in threats() if (moves := play.legal_actions(ghost))}
        return (dict(zip(choices, moves, strict=True)) for moves in product(*choices.values()))

    def worth() -> float:
        fear = sum(200 / (1 + gap) for gap in threats().values())
        return play.score - min(gaps("dot").values(), default=0) / 8 - fear

    def best(depth: int, alpha: float, beta: float) -> tuple[float, str]:
        """The best value and its action. Pac-Man is already sure of `alpha`, and the ghosts of `beta`."""
        if world.variables["lives"] < lives:
            return -10_000 - depth, ""
        if depth == 0 or world.status != "playing":
            return worth(), ""
        chosen, score = "", play.score
        for action in play.legal_actions():
            worst = beta
            for moves in replies():
                # The game goes on inside the `with`, and is taken back at its end.
                with play.trying(action, moves):
                    # Points are worth a little more the sooner they come, or he would never collect them.
                    gain = (play.score - score) / 2
                    worst = min(worst, gain + best(depth - 1, alpha - gain, worst - gain)[0])
                if worst <= alpha:
                    break
            if worst > alpha:
                alpha, chosen = worst, action
            if alpha >= beta:
                break
        return alpha, chosen

    return best(DEPTH, -inf, inf)[1]
