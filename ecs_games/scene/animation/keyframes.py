"""A turn is played in one tick. This records its changes as keyframes, to be shown in order."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ecs_games.board.angles import sign
from ecs_games.components import Direction
from ecs_games.core.errors import GameError
from ecs_games.core.events import Cue
from ecs_games.core.world import World
from ecs_games.scene.scene import Sprite
from ecs_games.scene.scenery import Scenery, piece_of

# Any more are merged into the last.
_MOST_KEYFRAMES = 60


class Change(NamedTuple):
    """How an entity was drawn, and how it is now."""

    before: Sprite | None
    after: Sprite | None

    @property
    def shift(self) -> tuple[float, float]:
        before, after = self
        return (after.x - before.x, after.y - before.y) if before and after else (0, 0)

    @property
    def moves(self) -> bool:
        return any(self.shift)

    @property
    def changes_look(self) -> bool:
        return all(self) and not self.moves


@dataclass
class Keyframe:
    """Changes that are seen together."""

    changes: dict[int, Change] = field(default_factory=dict)
    replaced_by: dict[int, int] = field(default_factory=dict)
    """For each piece that was removed as another came to its cell, that other piece."""
    spawned_at: dict[int, tuple[float, float]] = field(default_factory=dict)
    """Where each new one was made."""
    opening_cues: list[Cue] = field(default_factory=list)
    landing_cues: list[Cue] = field(default_factory=list)
    score: int = 0

    @property
    def directions(self) -> set[Direction]:
        shifts = (change.shift for change in self.changes.values() if change.moves)
        return {(sign(dx), sign(dy)) for dx, dy in shifts}

    @property
    def clears(self) -> bool:
        return any(
            change.after is None and entity not in self.replaced_by for entity, change in self.changes.items()
        )

    @property
    def changes_look(self) -> bool:
        return any(change.changes_look for change in self.changes.values())

    def can_merge(self, later: "Keyframe") -> bool:
        """Whether both can be shown as one movement, with nothing hidden."""
        if self.clears or later.clears or self.changes_look:
            return False
        turns_a_corner = len(self.directions) == 1 and not later.directions <= self.directions
        goes_back = all(
            entity in later.changes and later.changes[entity].after == change.before
            for entity, change in self.changes.items()
        )
        return not (turns_a_corner or goes_back)

    def merge(self, later: "Keyframe") -> None:
        for entity, change in later.changes.items():
            earlier = self.changes.get(entity, change)
            # What is made and then moves sets out from where it was made.
            before = earlier.before or (change.before if change.moves else None)
            self.changes[entity] = Change(before, change.after)
        self.replaced_by |= later.replaced_by
        self.spawned_at |= later.spawned_at
        self.landing_cues += later.opening_cues
        self.score = later.score


class KeyframeRecorder:
    """A TurnObserver. Its cost depends on what changes, and not on the size of the board."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._reader = world.entities.watch()
        self._seen: dict[int, Sprite] = {}
        self.begin()

    @property
    def has_changes(self) -> bool:
        return bool(self._reader.pending() or self._keyframes)

    def begin(self) -> None:
        """What has happened since the last turn, such as an undo, is no part of the next."""
        self._keyframes: list[Keyframe] = []
        self._changed_this_turn: set[int] = set()
        self._log, self._read, self._heard = self.world.events.log, len(self.world.events.log), set[int]()
        if self._reader.pending():
            self._changes()
            self._changed_this_turn.clear()
        scenery = self.world.cache.get(Scenery)
        scenery.apply_changes(self.world)
        self.opening_rows = scenery.rows

    def finish(self) -> list[Keyframe]:
        self.stage_ended()
        keyframes = self._keyframes
        self.begin()
        return keyframes

    def stage_ended(self) -> None:
        changes, cues, last = self._changes(), self._cues(), self._keyframes[-1] if self._keyframes else None
        if not changes:
            if last:
                last.landing_cues += cues
                last.score = self.world.variables["score"]
            return
        arrivals = {change.after[:2]: each for each, change in changes.items() if change.after and change.moves}
        replaced_by = {
            entity: arrivals[before[:2]]
            for entity, (before, after) in changes.items()
            if before and not after and before[:2] in arrivals
        }
        spawned_at = {entity: after[:2] for entity, (before, after) in changes.items() if after and not before}
        keyframe = Keyframe(changes, replaced_by, spawned_at, cues, score=self.world.variables["score"])
        if last and (len(self._keyframes) >= _MOST_KEYFRAMES or last.can_merge(keyframe)):
            last.merge(keyframe)
        else:
            self._keyframes.append(keyframe)

    def _changes(self) -> dict[int, Change]:
        changes, scenery = {}, self.world.cache.get(Scenery)
        changed = self._reader.take()
        for entity in sorted(changed):
            before = after = self._seen.pop(entity, None)
            # Half way through a turn a label may divide by nought, and that must not stop the game.
            with suppress(GameError):
                after = piece_of(self.world, entity)
            if before and entity not in self._changed_this_turn:
                # Its look may have followed the pointer or a variable since it last changed.
                before = scenery.sprite_of(entity) or before
            if after:
                self._seen[entity] = after
            if before != after:
                changes[entity] = Change(before, after)
        self._changed_this_turn |= changed
        return changes

    def _cues(self) -> list[Cue]:
        # A cancelled turn begins a new log, and sends its cues again.
        log = self.world.events.log
        news = log[self._read if log is self._log else 0 :]
        cues = [event for event in news if isinstance(event, Cue) and id(event) not in self._heard]
        self._log, self._read = log, len(log)
        self._heard.update(map(id, cues))
        return cues


def dropped_in(keyframe: Keyframe) -> Keyframe:
    """What was made in the top row sets out from a queue above the board."""
    changes, queues = dict(keyframe.changes), Counter[float]()
    for entity, (x, y) in keyframe.spawned_at.items():
        if y == 0 and (after := changes[entity].after) and after.x == x:
            queues[x] += 1
            changes[entity] = Change(after._replace(y=-queues[x]), after)
    return replace(keyframe, changes=changes)
