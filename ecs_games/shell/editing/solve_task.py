"""A search for the solution of a draft, which is given a slice of each frame."""

from ecs_games.play.playthrough import Playthrough
from ecs_games.play.replay import Replay
from ecs_games.play.search.solver import Solver
from ecs_games.play.search.verdicts import progress_of, verdict_of
from ecs_games.shell.editing.files.draft import Draft
from ecs_games.shell.watched_game import WatchedGame

_SLICE_SECONDS = 0.025


class SolveTask:
    def __init__(self, watched: WatchedGame, draft: Draft, room: tuple[int, int]) -> None:
        self.draft = draft
        self._play = Playthrough(watched.game, watched.levels, seed=0, room=room)
        self._solver = Solver(self._play)

    def work(self) -> bool:
        """Search for one slice. True once the search is over."""
        return self._solver.work(_SLICE_SECONDS) is not None

    @property
    def words(self) -> str:
        solver = self._solver
        if solver.result is None:
            return f"Solving: {progress_of(solver)}"
        verdict = verdict_of(solver) + " That holds for seed 0." * solver.uses_dice
        return verdict[0].upper() + verdict[1:]

    def solution(self) -> Replay | None:
        play, inputs = self._play, self._solver.inputs
        if self._solver.result != "solved" or not inputs:
            return None
        ticks = inputs[-1][0] + 1
        return Replay(play.game, list(play.levels), dict(inputs), ticks, play.seed, play.first, play.room)
