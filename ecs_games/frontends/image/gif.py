"""Record a run as a small looping GIF."""

import io
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from PIL import Image

from ecs_games.frontends.image.still import paint, size_for
from ecs_games.frontends.shared import seal
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.frame import draw_frame
from ecs_games.scene.hud.dialogue import speech_of
from ecs_games.scene.scene import Speech
from ecs_games.shell.playing.animator import Animator
from ecs_games.shell.playing.cues import CueMaker
from ecs_games.shell.playing.dialogue import seconds_to_read
from ecs_games.shell.playing.visual_effects import VisualEffects
from ecs_games.shell.screen import Screen

_TICKS_PER_FRAME = 3
_TURN_MILLISECONDS, _LAST_MILLISECONDS = 140, 1200
_ANIMATED_MILLISECONDS = 40
_MOST_FRAMES = 600
_BOARD_PIXELS = 380


def _in_hundredths(delays: list[int]) -> list[int]:
    """A GIF's delays are whole hundredths of a second, so what one frame loses the next makes up."""
    ends = [round(end, -1) for end in accumulate(delays, initial=0)]
    return [end - start for start, end in pairwise(ends)]


class GifRecorder:
    """Of a long run, only the last half minute or so is kept."""

    def __init__(self, play: Playthrough) -> None:
        self._play, self._visuals = play, VisualEffects(seed=play.seed)
        self._animator = Animator(self._visuals.cue)
        self._cue_maker = CueMaker(play, self._animator.cue)
        self._size = size_for(draw_frame(play.world), _BOARD_PIXELS)
        clock = play.game.settings.clock
        self._every = _TICKS_PER_FRAME if clock == "real" else 1
        per_second = 60 if clock == "real" else 1000 / _TURN_MILLISECONDS if clock == "turn" else min(clock, 25)
        self._milliseconds = round(1000 * self._every / per_second)
        self._by_turns = clock == "turn"
        self._frames: deque[tuple[Screen, int]] = deque(maxlen=_MOST_FRAMES)
        self._show_dialogue()
        self._add_frame(self._milliseconds)
        self._animator.before_tick(play.world)

    def after_tick(self) -> None:
        world = self._play.world
        self._cue_maker.after_tick()
        self._animator.after_tick(world)
        if self._by_turns or world.status != "playing":
            self._finish_animation()
        self._show_dialogue()
        if world.tick % self._every == 0:
            self._advance(self._milliseconds)
            self._add_frame(self._milliseconds)
        self._animator.before_tick(world)

    def _add_frame(self, milliseconds: int, speech: Speech | None = None) -> None:
        world = self._play.world
        scene = self._animator.applied_to(
            draw_frame(world, easing=self._visuals.easing, tracker=self._visuals.tracker), world
        )
        self._frames.append(
            (self._visuals.screen_of(replace(scene, speech=speech), may_shake=False), milliseconds)
        )

    def _show_dialogue(self) -> None:
        page = 0
        while speech := speech_of(self._play.world, page):
            self._add_frame(round(100 * seconds_to_read(speech)) * 10, speech)
            page += 1

    def _advance(self, milliseconds: int) -> None:
        self._visuals.advance(milliseconds / 1000)
        self._animator.advance(milliseconds / 1000)

    def _finish_animation(self) -> None:
        """An animated turn is shown to its end, and to that of its last spark."""
        has_sparks = False
        while self._animator.busy or has_sparks:
            self._advance(_ANIMATED_MILLISECONDS)
            self._add_frame(_ANIMATED_MILLISECONDS)
            has_sparks = bool(self._frames[-1][0].sparks)

    def finish(self, progress: Callable[[Sequence[Screen]], Iterable[Screen]] = iter) -> bytes:
        self._finish_animation()
        self._add_frame(_LAST_MILLISECONDS)
        # One palette for all frames lets each be stored as only what has changed.
        screens = [screen for screen, _ in self._frames]
        samples = [*screens[:: max(len(screens) // 12, 1)], screens[-1]]
        sheet = Image.new("RGB", (self._size[0], self._size[1] * len(samples)))
        for at, sample in enumerate(samples):
            sheet.paste(paint(sample, self._size), (0, at * self._size[1]))
        palette = sheet.quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=1)
        frames = (paint(screen, self._size) for screen in progress(screens))
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
        file = io.BytesIO()
        durations = _in_hundredths([milliseconds for _, milliseconds in self._frames])
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
        return seal.GIF.add_to(file.getvalue())
