"""How a search is going, and how it has ended, in words."""

from ecs_games.play.search.solver import Solver


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def progress_of(solver: Solver) -> str:
    return f"{counted(solver.states, 'state')}, {counted(solver.depth, 'move')} deep"


def verdict_of(solver: Solver) -> str:
    states = counted(solver.states, "state")
    moves = counted(len(solver.actions), "move")
    if solver.starts_solved and not solver.actions:
        return "it starts solved, before any move."
    if solver.only_leads_on:
        return f"a later level is reached in {moves}, but nothing wins the game from any of its {states}."
    if solver.result == "solved":
        note = " It starts solved, but the game goes on until that has been undone." * solver.starts_solved
        return f"solved in {moves}, the fewest there can be ({states}).{note}"
    if solver.result == "unsolvable":
        return f"it cannot be won: no move wins from any of its {states}."
    least = f" Any solution takes over {counted(solver.depth, 'move')}." if solver.depth else ""
    return f"gave up after {states}.{least}"
