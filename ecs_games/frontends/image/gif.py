"""Record a run as a small looping GIF."""

import io
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from PIL import Image

from ecs_games.frontends.image.still import paint, size_for
from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.commentator import Commentator
from ecs_games.shell.screen import Screen
from ecs_games.shell.visual_effects import VisualEffects
from ecs_games.systems import render

_TICKS_PER_FRAME = 3
_TURN_MILLISECONDS, _LAST_MILLISECONDS = 140, 1200
_MOST_FRAMES = 600
_BOARD_PIXELS = 380


class GifRecorder:
    """It keeps the last half minute or so of a longer run."""

    def __init__(self, play: Playthrough, board_pixels: int = _BOARD_PIXELS) -> None:
        self._play, self._visuals = play, VisualEffects(seed=play.seed)
        self._commentator = Commentator(play, self._visuals.cue)
        self._size = size_for(render(play.world), board_pixels)
        clock = play.game.settings.clock
        self._every = _TICKS_PER_FRAME if clock == "real" else 1
        per_second = 60 if clock == "real" else 1000 / _TURN_MILLISECONDS if clock == "turn" else min(clock, 25)
        self._milliseconds = round(1000 * self._every / per_second)
        self._screens: deque[Screen] = deque(maxlen=_MOST_FRAMES)
        self.shoot()

    def after_tick(self) -> None:
        self._commentator.after_tick()
        if self._play.world.tick % self._every == 0:
            self._visuals.advance(self._milliseconds / 1000)
            self.shoot()

    def shoot(self) -> None:
        self._screens.append(
            self._visuals.dress(render(self._play.world, easing=self._visuals.easing), may_shake=False)
        )

    def finish(self, progress: Callable[[Sequence[Screen]], Iterable[Screen]] = iter) -> bytes:
        self.shoot()
        # One palette for all frames lets each be stored as only what has changed.
        screens = list(self._screens)
        samples = [*screens[:: max(len(screens) // 12, 1)], screens[-1]]
        sheet = Image.new("RGB", (self._size[0], self._size[1] * len(samples)))
        for at, sample in enumerate(samples):
            sheet.paste(paint(sample, self._size), (0, at * self._size[1]))
        palette = sheet.quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=1)
        frames = (paint(screen, self._size) for screen in progress(screens))
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
        file = io.BytesIO()
        durations = [self._milliseconds] * len(rest) + [_LAST_MILLISECONDS]
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
        return file.getvalue()
