"""A game playing itself: by its bot, or else by presses or clicks at random."""

import random
from dataclasses import replace

from ecs_games.core.events import Cancelled
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.camera.view import Display
from ecs_games.scene.frame import draw_frame
from ecs_games.scene.scene import Log, Scene
from ecs_games.shell.clock import Clock, tick_rate
from ecs_games.shell.crash import describe_error
from ecs_games.shell.playing.visual_effects import VisualEffects
from ecs_games.shell.saves.scores import Scores, format_value, table_key
from ecs_games.shell.screen import Line, Screen
from ecs_games.shell.watched_game import WatchedGame

_SECONDS, _MOST_TRIES = 90, 4
_TURNS_PER_SECOND, _TICKS_PER_PRESS = 4, 20


def pace_of(play: Playthrough) -> float:
    return tick_rate(play, _TURNS_PER_SECOND)


def step_unattended(play: Playthrough, dice: random.Random) -> None:
    clock = play.game.settings.clock
    is_due = clock == "turn" or (clock == "real" and play.world.tick % _TICKS_PER_PRESS == 0)
    if play.has_bot or not is_due:
        play.step(*(play.bot_commands() if play.has_bot else ()))
        return
    inputs = inputs_of(play)
    commands = list(inputs.pointer_commands()) if inputs.only_pointer else play.actions
    for _ in range(_MOST_TRIES):
        play.step(dice.choice(commands))
        if not play.world.events(Cancelled):
            break


class Preview:
    def __init__(self, watched: WatchedGame, first: int = 1) -> None:
        self.choice, self.level = (watched, first), watched.levels[first - 1]
        self._game = watched.game
        self.crash: list[str] = []
        self._undrawable = False
        self._dice = random.Random()
        self._play: Playthrough | None = None
        self.advance(0)

    def _begin(self) -> Playthrough:
        self._clock, self._visuals, self._age = Clock(), VisualEffects(), 0.0
        return Playthrough(self._game, [self.level], seed=self._dice.randrange(10**9))

    def advance(self, seconds: float) -> None:
        if self.crash:
            return
        try:
            if self._play is None or self._play.world.status != "playing" or self._age > _SECONDS:
                self._play = self._begin()
            self._age += seconds
            self._visuals.advance(seconds)
            for _ in range(self._clock.ticks(seconds, pace_of(self._play))):
                step_unattended(self._play, self._dice)
        except Exception as error:
            self.crash = describe_error(error)

    def cannot_draw(self, error: Exception) -> None:
        self.crash, self._undrawable = self.crash or describe_error(error), True

    def screen(self, display: Display | None) -> Screen:
        if self._play is None:
            return Screen()
        world, visuals = self._play.world, self._visuals
        if self._undrawable:
            return Screen(Scene(world.board.width, world.board.height, (), ()))
        # Pixels can shrink a board until it fits, and a terminal must scroll it.
        visuals.tracker.display = display if display and display.coarse else None
        visuals.tracker.cursor = world.board.width // 2, world.board.height // 2
        scene = draw_frame(world, self._age, easing=visuals.easing, tracker=visuals.tracker)
        return visuals.screen_of(replace(scene, gauges=(), speech=None, log=Log(), banner=""))

    def notes(self, scores: Scores) -> tuple[Line, ...]:
        """What it is about, and the best that has been done in it."""
        if self.crash or (play := self._play) is None:
            return (Line(self.crash[0], "bad"),)
        about = play.game.blueprint(None).settings.about
        table = scores.table(table_key(play))
        best = Line("")
        if table:
            best = Line(f"Best: {table[0].name}", "plain", format_value(play, table[0].value))
        return Line(about, "dim", rows=3), best
