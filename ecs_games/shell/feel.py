"""Sparks, pop-ups, shake and easing. They listen to a game, and can change nothing in it."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from ecs_games.components import Cell, Player, Position
from ecs_games.core.events import Cue, Fired, Moved
from ecs_games.core.world import World
from ecs_games.play.playthrough import LevelEnded, Playthrough
from ecs_games.rules.rulebook import Rulebook
from ecs_games.scene.scene import Scene, Sprite
from ecs_games.shell.screen import Popup, Screen, Spark

_SPARKS, _MOST_SPARKS, _SPARK_SECONDS = 12, 400, 0.55
_POPUP_SECONDS, _MOST_POPUPS = 1.0, 12
_SHAKE_SECONDS, _SHAKE_CELLS = 0.35, 0.3
_EASE_SPEED, _LEAP = 11.0, 2.5


@dataclass(slots=True)
class _Mote:
    x: float
    y: float
    dx: float
    dy: float
    what: str
    age: float = 0.0


class Feel:
    def __init__(self, send: Callable[[Cue], None] = lambda cue: None, seed: int | None = None) -> None:
        """`send` gets the cues that are for the speakers and the gamepad."""
        self._send = send
        self._random = random.Random(seed)
        self._sparks: list[_Mote] = []
        self._popups: list[_Mote] = []
        self._shaking = 0.0
        self._shown: dict[int, tuple[float, float]] = {}
        self._since_shown = 0.0

    def cue(self, cue: Cue) -> None:
        x, y = cue.cell or (0, 0)
        if cue.kind == "burst":
            for _ in range(min(_SPARKS, _MOST_SPARKS - len(self._sparks))):
                angle, speed = self._random.uniform(0, math.tau), self._random.uniform(1.5, 5)
                self._sparks.append(_Mote(x, y, speed * math.cos(angle), speed * math.sin(angle) - 1, cue.name))
        elif cue.kind == "popup":
            # Older words make way for new ones, which they would make unreadable.
            kept = [old for old in self._popups if not old.age or max(abs(old.x - x), abs(old.y - y)) > 3]
            self._popups = [*kept[1 - _MOST_POPUPS :], _Mote(x, y, 0, -0.8, cue.name)]
        else:
            self._shaking = _SHAKE_SECONDS if cue.kind == "shake" else self._shaking
            self._send(cue)

    def advance(self, seconds: float) -> None:
        self._since_shown += seconds
        self._shaking = max(self._shaking - seconds, 0)
        for mote in (*self._sparks, *self._popups):
            mote.x, mote.y, mote.age = (
                mote.x + mote.dx * seconds,
                mote.y + mote.dy * seconds,
                mote.age + seconds,
            )
        for spark in self._sparks:
            spark.dy += 9 * seconds
        self._sparks = [spark for spark in self._sparks if spark.age < _SPARK_SECONDS]
        self._popups = [popup for popup in self._popups if popup.age < _POPUP_SECONDS]

    def forget_places(self) -> None:
        self._shown.clear()

    def dress(self, scene: Scene, may_shake: bool = True) -> Screen:
        strength = _SHAKE_CELLS * self._shaking / _SHAKE_SECONDS * may_shake
        before, self._shown = self._shown, {}
        moving = tuple(self._ease(sprite, before) if sprite.eases else sprite for sprite in scene.moving)
        self._since_shown = 0.0
        return Screen(
            replace(scene, moving=moving),
            sparks=tuple(Spark(s.x, s.y, 0.26 * (1 - s.age / _SPARK_SECONDS), s.what) for s in self._sparks),
            popups=tuple(Popup(popup.x, popup.y, popup.what) for popup in self._popups),
            shake=(strength * math.sin(self._shaking * 90), strength * math.cos(self._shaking * 70)),
        )

    def _ease(self, sprite: Sprite, before: dict[int, tuple[float, float]]) -> Sprite:
        x, y = before.get(sprite.entity, (sprite.x, sprite.y))
        gap = math.hypot(sprite.x - x, sprite.y - y)
        stride = _EASE_SPEED * self._since_shown * max(gap, 1) ** 2
        if stride < gap < _LEAP:
            sprite = sprite._replace(x=x + (sprite.x - x) * stride / gap, y=y + (sprite.y - y) * stride / gap)
        self._shown[sprite.entity] = (sprite.x, sprite.y)
        return sprite


class Commentator:
    """Passes on a game's cues, and makes up those that it has none of, so that the barest game has some."""

    def __init__(self, play: Playthrough, cue: Callable[[Cue], None]) -> None:
        self._play, self._cue = play, cue
        self._before = dict(play.world.variables)
        self._directions: dict[int, Cell] = {}
        rules = play.world.resource(Rulebook).rules
        self._own = {step.effect.name for rule in rules for step in rule.steps}
        play.listeners.append(self._hear)

    def catch_up(self) -> None:
        """After a rewind, which is no news."""
        self._before = dict(self._play.world.variables)

    def after_tick(self) -> None:
        world = self._play.world
        gained, lost_life = (
            world.variables["score"] - self._before["score"],
            world.variables["lives"] < self._before["lives"],
        )
        self.catch_up()
        quiet = not any(cue.kind == "sound" for cue in world.events(Cue))
        if lost_life and "shake" not in self._own:
            self._cue(Cue("shake"))
            self._cue(Cue("sound", "die" if quiet else "hit"))
        elif gained > 0 and quiet and "sound" not in self._own:
            self._cue(Cue("sound", "eat"))
        elif quiet:
            self._footsteps(world)
        if gained > 0 and "popup" not in self._own:
            places = (world.find(fired.entity or 0, Position) for fired in world.events(Fired))
            if position := next(filter(None, places), None):
                self._cue(Cue("popup", f"+{gained}", (position.x, position.y - 1)))

    def _footsteps(self, world: World) -> None:
        for step in world.events(Moved):
            if player := world.find(step.entity, Player):
                turned = self._directions.get(step.entity, step.direction) != step.direction
                self._directions = {step.entity: step.direction} | {
                    entity: way
                    for entity, way in self._directions.items()
                    if entity != step.entity and world.exists(entity)
                }
                if player.control == "step" and step.direction in player.ways and world.controls.pressed:
                    self._cue(Cue("sound", "move"))
                elif player.control == "drive" and turned:
                    self._cue(Cue("sound", "turn"))

    def _hear(self, event: object) -> None:
        if isinstance(event, Cue):
            self._cue(event)
        elif isinstance(event, LevelEnded):
            self._cue(Cue("sound", "win" if event.won else "lose"))
