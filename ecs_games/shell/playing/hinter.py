"""Hints in a puzzle: the next move of a shortest solution, which is looked for while the game goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from ecs_games.components import COMPASS, Cell, Controls, Player, Position
from ecs_games.core.commands import apply_commands
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.opponent import opponent_in
from ecs_games.play.search.solver import Budget, Solver, can_be_solved
from ecs_games.play.search.verdicts import counted, progress_of
from ecs_games.rules.rulebook import Rulebook
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.input.touch import Control
from ecs_games.shell.screen import Mark

HINT_CONTROL = Control("hint", "Hint")
HINT_KEYS = ("n", "pad1.y", HINT_CONTROL.key)
_BUDGET = Budget(megabytes=200, seconds=30)


def can_give_hints(play: Playthrough) -> bool:
    return can_be_solved(play) and opponent_in(play) is None


def is_puzzle(play: Playthrough) -> bool:
    """Whether it has a goal that a hint is worth offering for."""
    is_raced = play.game.blueprint(play.level).settings.rank.order == "fewest"
    return can_give_hints(play) and (is_raced or play.world.resource(Rulebook).win is not None)


class Hinter:
    def __init__(self, console: Console) -> None:
        self._console = console
        self.words = ""
        """The hint, or the progress of the search for one."""
        self.move: str | None = None
        self._asked: tuple[object, int] | None = None
        self._solver: Solver | None = None
        self._plan: dict[int, tuple[str, int]] = {}
        """For each position along the last solution, its move and how many are left."""

    def ask(self, play: Playthrough) -> None:
        """Look for a hint. If a search is under way, this stops it instead."""
        was_thinking = self._solver is not None
        self.clear()
        if was_thinking or play.world.status != "playing":
            return
        self._asked = play.world, play.world.tick
        with self._reporting():
            if known := self._plan.get(play.position_key()):
                self._give(*known)
            else:
                self._solver, self.words = Solver(play, _BUDGET), "Thinking..."

    def advance(self, play: Playthrough, seconds: float) -> None:
        """Search for this long. A hint lasts only until the next move."""
        if self._asked != (play.world, play.world.tick):
            self.clear()
        if self._solver:
            with self._reporting():
                self._search(self._solver, seconds)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # The error came from a move that was only tried, so the game itself can go on.
            self.clear()
            self._console.warn(f"there is no hint, because of this: {describe_error(error)[0]}")

    def clear(self) -> None:
        if self._solver:
            self._solver.stop()
        self.words, self.move, self._asked, self._solver = "", None, None, None

    def _search(self, solver: Solver, seconds: float) -> None:
        if solver.work(seconds) is None:
            self.words = f"Thinking... {progress_of(solver)}"
            return
        self._solver, actions = None, solver.actions
        if solver.result == "unsolvable" or solver.only_leads_on:
            self.words = "This cannot be won from here: undo, or restart"
        elif solver.result == "gave_up":
            self.words = f"No hint: the end is over {counted(solver.depth, 'move')} away, too far to see."
        elif actions:
            steps = enumerate(zip(solver.positions, actions, strict=True))
            self._plan = {key: (action, len(actions) - at) for at, (key, action) in steps}
            self._give(actions[0], len(actions))
        else:
            self.words = "This is solved as it stands"

    def _give(self, move: str, left: int) -> None:
        words = move.replace("p2.", "player 2 ").replace("_", " ")
        if move.startswith("@"):
            click, other = ("tap", "hold") if self._console.by_touch else ("click", "right-click")
            words = "drag to the dot" if ">" in move else f"{other if 'right' in move else click} here"
        self.move, self.words = move, f"Hint: {words}  {counted(left, 'move')} to go"

    def marks(self, play: Playthrough) -> tuple[Mark, ...]:
        if self.move is None:
            return ()
        controls = Controls()
        apply_commands(controls, (self.move,))
        boxes = [*controls.clicks, *controls.right_clicks, *(start for start, _ in controls.drags)]
        dots: list[Cell] = [end for _, end in controls.drags]
        if way := COMPASS.get(self.move.removeprefix("p2.")):
            number = 2 if self.move.startswith("p2.") else 1
            players = (at for _, at, player in play.world.query(Position, Player) if player.number == number)
            boxes += [(at.x + way[0], at.y + way[1]) for at in players]
        return (*(Mark(cell, "lime") for cell in boxes), *(Mark(cell, "lime", "dot") for cell in dots))
