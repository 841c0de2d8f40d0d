"""Animate each turn of a game that has patterns. The world is already at the end of the turn."""

from collections.abc import Callable
from dataclasses import replace

from ecs_games.core.events import Cue
from ecs_games.core.world import World
from ecs_games.rules.turns import Turn
from ecs_games.scene.animation.keyframes import Keyframe, KeyframeRecorder
from ecs_games.scene.animation.timeline import Timeline
from ecs_games.scene.scene import Gauge, Row, Scene
from ecs_games.scene.scenery import is_tabletop

# A longer turn is hurried, and a larger one is shown at once.
_LONGEST_SECONDS, _MOST_CHANGES = 5.0, 2000


class Animator:
    def __init__(self, send: Callable[[Cue], None]) -> None:
        """`send` gets each cue when its moment comes."""
        self._send = send
        self._recorder: KeyframeRecorder | None = None
        self._timeline: Timeline | None = None
        self._now, self._score = 0.0, 0
        self._opening_rows: tuple[Row, ...] = ()
        self._held: list[Cue] | None = None
        """The cues of the tick that is being recorded. They wait for their place in the animation."""
        self._due: list[tuple[float, Cue]] = []

    @property
    def busy(self) -> bool:
        return self._timeline is not None

    def before_tick(self, world: World, wanted: bool = True) -> None:
        self._drop_if_stale(world)
        if self._recorder and not (wanted and self._recorder.world is world):
            self._recorder.world.cache.get(Turn).observer = None
            self._recorder = None
            self.skip()
        if wanted and world.cache.get(is_tabletop):
            self._recorder = world.cache.get(Turn).observer = self._recorder or KeyframeRecorder(world)
            self._recorder.begin()
            self._score = world.variables["score"]
        self._held = [] if self._recorder else None

    def cue(self, cue: Cue) -> None:
        (self._send if self._held is None else self._held.append)(cue)

    def after_tick(self, world: World) -> None:
        cues, self._held = self._held or [], None
        keyframes: list[Keyframe] = []
        if (recorder := self._recorder) and recorder.world is world:
            rows, keyframes = recorder.opening_rows, recorder.finish()
            if keyframes:
                self.skip()
                self._opening_rows = rows
        if 0 < sum(len(keyframe.changes) for keyframe in keyframes) <= _MOST_CHANGES:
            self._begin(keyframes, cues, world)
        else:
            for cue in cues:
                self._send(cue)

    def advance(self, seconds: float) -> None:
        if timeline := self._timeline:
            self._now += seconds * max(timeline.seconds / _LONGEST_SECONDS, 1)
            is_over = self._now >= timeline.seconds
            while self._due and (is_over or self._due[0][0] <= self._now):
                self._send(self._due.pop(0)[1])
            if is_over:
                self._timeline = None

    def skip(self) -> None:
        """Go to the end. Each sound that was still to come is heard once."""
        for name in dict.fromkeys(cue.name for _, cue in self._due if cue.kind == "sound"):
            self._send(Cue("sound", name))
        self._timeline, self._due = None, []

    def applied_to(self, scene: Scene, world: World, high_score: int = 0) -> Scene:
        """The scene of the turn's end, taken back to the moment that the animation has reached."""
        self._drop_if_stale(world)
        if self._timeline is None:
            return scene
        if world.status != "playing":
            # Looks and words that follow from the result must not give it away.
            gauges = tuple(gauge if gauge.label else Gauge("") for gauge in scene.gauges)
            scene = replace(scene, rows=self._opening_rows, gauges=gauges, banner="")
        score = [score for time, score in self._timeline.scores if time <= self._now][-1]
        so_far = {"SCORE": str(score), "BEST": str(max(score, high_score))}
        final = str(world.variables["score"])
        gauges = tuple(
            gauge._replace(text=so_far.get(gauge.label, final)) if gauge.text == final else gauge
            for gauge in scene.gauges
        )
        return replace(self._timeline.over(scene, self._now), gauges=gauges)

    def _begin(self, keyframes: list[Keyframe], cues: list[Cue], world: World) -> None:
        timeline = self._timeline = Timeline(keyframes, self._score, pushed=bool(world.controls.pressed))
        # The shell's own cues belong to no keyframe. The one for the game's end must not come early.
        otherwise = 0.0 if world.status == "playing" else timeline.seconds
        due = [timeline.cues.get(id(cue), (otherwise, cue)) for cue in cues]
        if any(cue.kind == "popup" and id(cue) not in timeline.cues for cue in cues):
            # One pop-up for the whole turn's points is replaced by one for each keyframe.
            due = [pair for pair in due if pair[1].kind != "popup"] + timeline.gains
        self._due, self._now = sorted(due, key=lambda pair: pair[0]), 0.0
        self.advance(0)

    def _drop_if_stale(self, world: World) -> None:
        """After an undo, a seek or a new level, the turn on show never happened."""
        if self._recorder and (self._recorder.world is not world or self._recorder.has_changes):
            self._timeline, self._due = None, []
