"""Sparks, pop-ups, shake, easing and the view. They listen to a game, and can change nothing in it."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from ecs_games.core.events import Cue
from ecs_games.scene.animation.easing import Easing
from ecs_games.scene.camera.tracker import Tracker
from ecs_games.scene.hud.banner import clear_row
from ecs_games.scene.scene import Scene
from ecs_games.shell.screen import Popup, Screen, Spark

_SPARKS, _MOST_SPARKS, _SPARK_SECONDS = 12, 400, 0.55
_GRAVITY = 9
_POPUP_SECONDS, _MOST_POPUPS = 1.0, 12
_SHAKE_SECONDS, _SHAKE_CELLS = 0.35, 0.3


@dataclass(slots=True)
class _Particle:
    x: float
    y: float
    dx: float
    dy: float
    what: str
    """A spark's colour, or a pop-up's text."""
    age: float = 0.0


class VisualEffects:
    def __init__(self, send: Callable[[Cue], None] = lambda cue: None, seed: int | None = None) -> None:
        """`send` gets the cues that are for the speakers and the gamepad."""
        self._send = send
        self._random = random.Random(seed)
        self._sparks: list[_Particle] = []
        self._popups: list[_Particle] = []
        self._shaking = 0.0
        self._banner: tuple[object, float] = (None, 0.0)
        self.easing = Easing()
        self.tracker = Tracker()

    def cue(self, cue: Cue) -> None:
        x, y = (whole + part for whole, part in zip(cue.cell or (0, 0), cue.shift, strict=True))
        if cue.kind == "burst":
            for _ in range(min(_SPARKS, _MOST_SPARKS - len(self._sparks))):
                angle, speed = self._random.uniform(0, math.tau), self._random.uniform(1.5, 5)
                self._sparks.append(
                    _Particle(x, y, speed * math.cos(angle), speed * math.sin(angle) - 1, cue.name)
                )
        elif cue.kind == "popup":
            # Older words make way for new ones, which they would make unreadable.
            kept = [old for old in self._popups if not old.age or max(abs(old.x - x), abs(old.y - y)) > 3]
            self._popups = [*kept[1 - _MOST_POPUPS :], _Particle(x, y, 0, -0.8, cue.name)]
        else:
            self._shaking = _SHAKE_SECONDS if cue.kind == "shake" else self._shaking
            self._send(cue)

    def advance(self, seconds: float) -> None:
        self.easing.advance(seconds)
        self.tracker.advance(seconds)
        self._shaking = max(self._shaking - seconds, 0)
        for particle in (*self._sparks, *self._popups):
            particle.x += particle.dx * seconds
            particle.y += particle.dy * seconds
            particle.age += seconds
        for spark in self._sparks:
            spark.dy += _GRAVITY * seconds
        self._sparks = [spark for spark in self._sparks if spark.age < _SPARK_SECONDS]
        self._popups = [popup for popup in self._popups if popup.age < _POPUP_SECONDS]

    def _with_banner_placed(self, scene: Scene) -> Scene:
        """Once it has found a place it stays there, whatever moves or scrolls beneath."""
        if not scene.banner or scene.row_of_banner is not None:
            self._banner = None, 0.0
            return scene
        if self._banner[0] != (showing := (scene.banner, scene.shown[2:])):
            self._banner = showing, clear_row(scene) - scene.shown.top
        return replace(scene, banner_row=scene.shown.top + self._banner[1])

    def screen_of(self, scene: Scene, may_shake: bool = True) -> Screen:
        strength = _SHAKE_CELLS * self._shaking / _SHAKE_SECONDS * may_shake
        return Screen(
            self._with_banner_placed(scene),
            sparks=tuple(Spark(s.x, s.y, 0.26 * (1 - s.age / _SPARK_SECONDS), s.what) for s in self._sparks),
            popups=tuple(Popup(popup.x, popup.y, popup.what) for popup in self._popups),
            shake=(strength * math.sin(self._shaking * 90), strength * math.cos(self._shaking * 70)),
        )
