"""Turn what happens in a game into cues for sound and sparks."""

from collections.abc import Callable

from ecs_games.board.sight import players_view
from ecs_games.components import Cell, Player, Position
from ecs_games.core.events import Cue, Fired, Moved
from ecs_games.core.world import World
from ecs_games.play.playthrough import LevelEnded, Playthrough
from ecs_games.rules.rulebook import Rulebook


class CueMaker:
    """Passes on a game's cues. A game with no sounds, shakes or pop-ups of its own gets default ones."""

    def __init__(self, play: Playthrough, cue: Callable[[Cue], None]) -> None:
        self._play, self._cue = play, cue
        self._before = dict(play.world.variables)
        self._directions: dict[int, Cell] = {}
        rules = play.world.resource(Rulebook).rules
        self._own_effects = {call.effect.name for rule in rules for call in rule.calls}
        play.listeners.append(self._hear)

    def catch_up(self) -> None:
        """Call this after a rewind or a seek, so that the change in score and lives makes no cue."""
        self._before = dict(self._play.world.variables)

    def after_tick(self) -> None:
        world = self._play.world
        gained = world.variables["score"] - self._before["score"]
        lost_life = world.variables["lives"] < self._before["lives"]
        self.catch_up()
        quiet = not any(cue.kind == "sound" for cue in world.events(Cue))
        if lost_life and "shake" not in self._own_effects:
            self._cue(Cue("shake"))
            self._cue(Cue("sound", "die" if quiet else "hit"))
        elif gained > 0 and quiet and "sound" not in self._own_effects:
            self._cue(Cue("sound", "eat"))
        elif quiet:
            self._footsteps(world)
        if gained > 0 and "popup" not in self._own_effects:
            places = (world.find(fired.entity or 0, Position) for fired in world.events(Fired))
            if position := next(filter(None, places), None):
                self._cue(Cue("popup", f"+{gained}", (position.x, position.y - 1)))

    def _footsteps(self, world: World) -> None:
        for step in world.events(Moved):
            if (player := world.find(step.entity, Player)) is None:
                continue
            if player.control == "step" and step.direction in player.ways and world.controls.pressed:
                self._cue(Cue("sound", "move"))
            elif player.control == "drive":
                if self._directions.get(step.entity, step.direction) != step.direction:
                    self._cue(Cue("sound", "turn"))
                self._directions[step.entity] = step.direction

    def _hear(self, event: object) -> None:
        if isinstance(event, Cue):
            view = players_view(self._play.world) if event.cell else None
            if view is None or event.cell in view:
                self._cue(event)
        elif isinstance(event, LevelEnded):
            self._cue(Cue("sound", "win" if event.won else "lose"))
