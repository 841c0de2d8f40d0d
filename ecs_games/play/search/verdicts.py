"""How a search is going, and how it has ended, in words."""

from ecs_games.play.search.solver import Solver


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def progress_of(solver: Solver) -> str:
    return f"{counted(solver.states, 'position')}, {counted(solver.depth, 'move')} deep"


def verdict_of(solver: Solver) -> str:
    positions = counted(solver.states, "position")
    if solver.result == "solved":
        return f"solved in {counted(len(solver.actions), 'move')}, the fewest there can be ({positions})."
    if solver.result == "unsolvable":
        return f"it cannot be won: no move wins from any of its {positions}."
    return f"gave up after {positions}. Any solution takes over {counted(solver.depth, 'move')}."
