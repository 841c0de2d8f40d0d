"""How a search is going, and how it has ended, in words."""

from ecs_games.play.search.solver import Solver


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def progress_of(solver: Solver) -> str:
    return f"{counted(solver.states, 'state')}, {counted(solver.depth, 'move')} deep"


def verdict_of(solver: Solver) -> str:
    states = counted(solver.states, "state")
    if solver.result == "solved":
        return f"solved in {counted(len(solver.actions), 'move')}, the fewest there can be ({states})."
    if solver.result == "unsolvable":
        return f"it cannot be won: no move wins from any of its {states}."
    least = f" Any solution takes over {counted(solver.depth, 'move')}." if solver.depth else ""
    return f"gave up after {states}.{least}"
