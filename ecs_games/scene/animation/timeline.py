"""A turn's keyframes set out in time: when each piece moves, and when each cue is due."""

import math
from dataclasses import replace

from ecs_games.components import DOWN
from ecs_games.core.events import Cue
from ecs_games.scene.animation import tweens
from ecs_games.scene.animation.keyframes import Change, Keyframe, dropped_in
from ecs_games.scene.animation.tweens import Tween
from ecs_games.scene.scene import Scene, Sprite

# How long the next keyframe waits. Looks that change one after another overlap, as a ripple.
_CLEARING_SECONDS, _RIPPLE_SECONDS, _REST_SECONDS = 0.17, 0.025, 0.06


class Timeline:
    def __init__(self, keyframes: list[Keyframe], score: int = 0, pushed: bool = False) -> None:
        """`score` is as it was before. What goes down is falling, unless the player has `pushed` it."""
        self.seconds = 0.0
        self.cues: dict[int, tuple[float, Cue]] = {}
        """By the id of each that the game sent: when it is due, and what it has become."""
        self.scores = [(0.0, score)]
        self.gains: list[tuple[float, Cue]] = []
        """A pop-up for the points of each keyframe that clears pieces away."""
        self._first: dict[int, Sprite | None] = {}
        self._tweens: dict[int, list[tuple[float, Tween]]] = {}
        start, refills = 0.0, False
        for keyframe in keyframes:
            start = self._add(dropped_in(keyframe) if refills else keyframe, start, pushed)
            refills |= keyframe.clears and not pushed

    def over(self, scene: Scene, now: float) -> Scene:
        """The scene of the turn's end, as it was on the way there."""
        pieces = self._tweens
        rows = tuple(
            kept if len(kept := tuple(s for s in row if s.entity not in pieces)) < len(row) else row
            for row in scene.rows
        )
        moving = [sprite for sprite in scene.moving if sprite.entity not in pieces]
        for entity, timed in pieces.items():
            if begun := [(start, tween) for start, tween in timed if start <= now]:
                start, tween = begun[-1]
                moving += tween.sprites(now - start)
            elif first := self._first[entity]:
                moving.append(first)
        return replace(scene, rows=rows, moving=tuple(moving))

    def _add(self, keyframe: Keyframe, start: float, pushed: bool) -> float:
        """Returns the time at which the next keyframe starts."""
        changes = keyframe.changes
        shifts = [change.shift for change in changes.values() if change.moves]
        furthest = max((math.hypot(*shift) for shift in shifts), default=0)
        falling = (
            keyframe.directions == {DOWN}
            and not (pushed or keyframe.replaced_by)
            and (furthest > 1 or bool(keyframe.spawned_at))
        )
        travel = furthest and (tweens.fall_seconds if falling else tweens.slide_seconds)(furthest)
        # A piece that another lands on is added first, so that it is drawn underneath.
        for entity in sorted(changes, key=lambda each: each not in keyframe.replaced_by):
            before, after = change = changes[entity]
            self._first.setdefault(entity, before)
            if before and (meeting := _meeting_place(entity, keyframe)):
                self._play(entity, start, tweens.slide_under(before, meeting, travel))
            elif before and after and change.moves and falling:
                self._play(entity, start, tweens.fall(before, after))
            elif before and after and change.moves:
                pops = (before.art, before.angle) != (
                    after.art,
                    after.angle,
                ) or entity in keyframe.replaced_by.values()
                self._play(entity, start, tweens.slide(before, after, travel, pops))
            else:
                self._play(entity, start + travel * bool(after), tweens.swap_in_place(before, after))
        gone = {before[:2]: before.art.color for before, after in changes.values() if before and not after}
        for time, cues in ((start, keyframe.opening_cues), (start + travel, keyframe.landing_cues)):
            self.cues |= {id(cue): (time, _tinted(cue, gone)) for cue in cues}
        if gone and keyframe.clears and (gain := keyframe.score - self.scores[-1][1]) > 0:
            x, y = sorted(gone)[len(gone) // 2]
            self.gains.append((start, Cue("popup", f"+{gain}", (round(x), round(y)))))
        self.scores.append((start + travel, keyframe.score))
        if travel:
            return start + travel + _REST_SECONDS
        return start + (_CLEARING_SECONDS if keyframe.clears else _RIPPLE_SECONDS)

    def _play(self, entity: int, start: float, tween: Tween) -> None:
        self._tweens.setdefault(entity, []).append((start, tween))
        self.seconds = max(self.seconds, start + tween.seconds)


def _tinted(cue: Cue, gone: dict[tuple[float, float], str]) -> Cue:
    """A plain burst takes the colour of the piece that vanishes there."""
    is_plain_burst = (cue.kind, cue.name) == ("burst", "white")
    return replace(cue, name=gone[cue.cell]) if is_plain_burst and cue.cell and cue.cell in gone else cue


def _meeting_place(entity: int, keyframe: Keyframe) -> Sprite | None:
    """Where the piece that replaced this one ends up."""
    if entity not in keyframe.replaced_by:
        return None
    while entity in keyframe.replaced_by:
        entity = keyframe.replaced_by[entity]
    return keyframe.changes.get(entity, Change(None, None)).after
