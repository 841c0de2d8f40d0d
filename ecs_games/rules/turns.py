"""A turn as a whole: how much has changed in it, taking it back, and showing it a stage at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from ecs_games.components import Cell, resource
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.events import Cancelled, Cue
from ecs_games.core.state.snapshot import Snapshot
from ecs_games.core.world import World


@resource(frozen=True, cosmetic=True)
class Turns:
    """A world has this if its rules use `changed` or `cancel`, so that no other pays for them."""

    can_cancel: bool = False


class Cancel(Exception):  # noqa: N818
    """Raised to leave all the rules that are running."""


class TurnObserver(Protocol):
    """Watches a turn as it is played, in order to animate it. It must not change the world."""

    def stage_ended(self) -> None:
        """One stage of the turn is over, and another may begin."""


class Turn:
    """Use it through `world.kept`. All that decides anything is set again as each tick begins."""

    def __init__(self, world: World) -> None:
        self.changes = world.entities.watch()
        self.opening: Snapshot | None = None
        self.observer: TurnObserver | None = None
        self._spent = self._depth = 0

    def begin(self, world: World, can_cancel: bool) -> None:
        self.changes.take()
        self.opening = world.snapshot() if can_cancel else None

    def end_stage(self) -> None:
        if self.observer:
            self.observer.stage_ended()

    def progress(self, world: World) -> object:
        """It differs from the last time if any entity or variable has changed since."""
        return world.entities.changes.count, world.variables.copy()

    @property
    def is_working(self) -> bool:
        return self._depth > 0

    @contextmanager
    def working(self) -> Iterator["Turn"]:
        """Around a rule that repeats, or a step."""
        if self._depth > limits.NESTING:
            raise GameError(f"steps run one another over {limits.NESTING} deep; to repeat a step, settle it")
        self._spent *= bool(self._depth)
        self._depth += 1
        try:
            yield self
        finally:
            self._depth -= 1

    def spend(self, world: World, cell: Cell | None = None) -> None:
        """Count one rewrite, or one run of a step, against the allowance of the outermost rule."""
        self._spent += 1
        most = limits.REWRITES + limits.REWRITES_PER_CELL * world.board.width * world.board.height
        if self._spent > most:
            where = f", at {cell[0]},{cell[1]}" if cell else ""
            raise GameError(
                f"this never comes to rest{where}: there were over {most:,} rewrites in a row; "
                "see that it does not undo itself, or another rule's work"
            )


def changes_this_turn(world: World) -> int:
    return len(world.cache.get(Turn).changes.pending())


def cancel_turn(world: World) -> None:
    """Restore the world as the turn began, except for the tick's number, the controls and the cues."""
    turn = world.cache.get(Turn)
    if turn.opening is None:
        return
    turn.end_stage()
    cues, controls = [event for event in world.events.log if isinstance(event, Cue)], world.controls
    world.restore(turn.opening)
    world.controls = controls
    controls.pressed = controls.clicks = controls.right_clicks = controls.drags = ()
    turn.changes.take()
    for event in (*cues, Cancelled()):
        world.emit(event)
