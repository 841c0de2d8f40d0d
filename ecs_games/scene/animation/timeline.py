"""A turn's beats set out in time: when each piece moves, and when each cue is due."""

import math
from dataclasses import replace

from ecs_games.components import DOWN
from ecs_games.core.events import Cue
from ecs_games.scene.animation import tweens
from ecs_games.scene.animation.keyframes import Beat, Change, dropped_in
from ecs_games.scene.animation.tweens import Motion
from ecs_games.scene.scene import Scene, Sprite

# How long the next beat waits. Looks that change one after another overlap, as a ripple.
_CLEARING_SECONDS, _RIPPLE_SECONDS, _REST_SECONDS = 0.17, 0.025, 0.06


class Timeline:
    def __init__(self, beats: list[Beat], score: int = 0, pushed: bool = False) -> None:
        """`score` is as it was before. What goes down is falling, unless the player has `pushed` it."""
        self.seconds = 0.0
        self.cues: dict[int, tuple[float, Cue]] = {}
        """By the id of each that the game sent: when it is due, and what it has become."""
        self.scores = [(0.0, score)]
        self.gains: list[tuple[float, Cue]] = []
        """A pop-up for the points of each beat that clears pieces away."""
        self._first: dict[int, Sprite | None] = {}
        self._motions: dict[int, list[tuple[float, Motion]]] = {}
        start, refills = 0.0, False
        for beat in beats:
            start = self._add(dropped_in(beat) if refills else beat, start, pushed)
            refills |= beat.clears and not pushed

    def over(self, scene: Scene, now: float) -> Scene:
        """The scene of the turn's end, as it was on the way there."""
        pieces = self._motions
        rows = tuple(
            kept if len(kept := tuple(s for s in row if s.entity not in pieces)) < len(row) else row
            for row in scene.rows
        )
        moving = [sprite for sprite in scene.moving if sprite.entity not in pieces]
        for entity, timed in pieces.items():
            if begun := [(start, motion) for start, motion in timed if start <= now]:
                start, motion = begun[-1]
                moving += motion.sprites(now - start)
            elif first := self._first[entity]:
                moving.append(first)
        return replace(scene, rows=rows, moving=tuple(moving))

    def _add(self, beat: Beat, start: float, pushed: bool) -> float:
        """It gives the time for the next beat."""
        changes = beat.changes
        shifts = [change.shift for change in changes.values() if change.moves]
        furthest = max((math.hypot(*shift) for shift in shifts), default=0)
        falling = beat.ways == {DOWN} and not (pushed or beat.met) and (furthest > 1 or bool(beat.births))
        travel = furthest and (tweens.fall_seconds if falling else tweens.slide_seconds)(furthest)
        # Those that are met come first, and so lie underneath.
        for entity in sorted(changes, key=lambda each: each not in beat.met):
            before, after = change = changes[entity]
            self._first.setdefault(entity, before)
            if before and (meeting := _meeting_place(entity, beat)):
                self._play(entity, start, tweens.slide_under(before, meeting, travel))
            elif before and after and change.moves and falling:
                self._play(entity, start, tweens.fall(before, after))
            elif before and after and change.moves:
                pops = before.art != after.art or entity in beat.met.values()
                self._play(entity, start, tweens.slide(before, after, travel, pops))
            else:
                self._play(entity, start + travel * bool(after), tweens.swap_in_place(before, after))
        gone = {before[:2]: before.art.color for before, after in changes.values() if before and not after}
        for time, cues in ((start, beat.opening_cues), (start + travel, beat.landing_cues)):
            self.cues |= {id(cue): (time, _tinted(cue, gone)) for cue in cues}
        if gone and beat.clears and (gain := beat.score - self.scores[-1][1]) > 0:
            x, y = sorted(gone)[len(gone) // 2]
            self.gains.append((start, Cue("popup", f"+{gain}", (round(x), round(y)))))
        self.scores.append((start + travel, beat.score))
        if travel:
            return start + travel + _REST_SECONDS
        return start + (_CLEARING_SECONDS if beat.clears else _RIPPLE_SECONDS)

    def _play(self, entity: int, start: float, motion: Motion) -> None:
        self._motions.setdefault(entity, []).append((start, motion))
        self.seconds = max(self.seconds, start + motion.seconds)


def _tinted(cue: Cue, gone: dict[tuple[float, float], str]) -> Cue:
    """A plain burst takes the colour of the piece that vanishes there."""
    is_plain_burst = (cue.kind, cue.name) == ("burst", "white")
    return replace(cue, name=gone[cue.cell]) if is_plain_burst and cue.cell and cue.cell in gone else cue


def _meeting_place(entity: int, beat: Beat) -> Sprite | None:
    """Where the one that took its place ends up."""
    if entity not in beat.met:
        return None
    while entity in beat.met:
        entity = beat.met[entity]
    return beat.changes.get(entity, Change(None, None)).after
