"""The page on which a replay is watched."""

from ecs_games.play.playthrough import Moment
from ecs_games.play.replay import Replay
from ecs_games.shell.console import Console
from ecs_games.shell.crash import describe_error
from ecs_games.shell.pages.stage import Stage
from ecs_games.shell.screen import Screen

_SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
_TURNS_PER_SECOND = 6
_SEEK_SECONDS = 5
_MOST_BOOKMARKS = 200


class PlaybackPage(Stage):
    def __init__(self, console: Console, replay: Replay) -> None:
        super().__init__(console)
        self._replay = replay
        self.show(replay.start())
        self._pace = self.ticks_per_second or _TURNS_PER_SECOND
        self._speed = _SPEEDS.index(1)
        self._gap = max(replay.ticks // _MOST_BOOKMARKS, 300)
        self._bookmarks: dict[int, Moment] = {}
        if replay.game_changed:
            console.warn("the game file has changed since this was recorded, so it may play differently")

    def next_commands(self) -> tuple[str, ...] | None:
        tick = self.play.world.tick
        if tick >= self._replay.ticks or self.play.status != "playing":
            return None
        if tick % self._gap == 0 and tick not in self._bookmarks:
            self._bookmarks[tick] = self.play.snapshot()
        return self._replay.script.get(tick, ())

    def report(self, error: Exception) -> list[str]:
        return describe_error(error)

    def seek(self, tick: int) -> None:
        self.finish_tick()
        tick = min(max(tick, 0), self._replay.ticks)
        # There is none yet if the very first frame could not be drawn.
        nearest = max((each for each in self._bookmarks if each <= tick), default=None)
        if nearest is not None and (self.crash or not nearest <= self.play.world.tick <= tick):
            self.play.restore(self._bookmarks[nearest])
        self.crash = []
        # What is skipped over makes no sound and no sparks.
        listeners, self.play.listeners = self.play.listeners, []
        try:
            while self.play.world.tick < tick and (commands := self.next_commands()) is not None:
                self.play.step(*commands)
        except Exception as error:
            self.fail(error)
        self.play.listeners = listeners
        self.cue_maker.catch_up()

    def key(self, key: str) -> bool:
        tick, leap = self.play.world.tick, round(_SEEK_SECONDS * self._pace)
        targets = {"left": tick - leap, "right": tick + leap, "comma": tick - 1, "period": tick + 1}
        targets |= {"home": 0, "r": 0, "end": self._replay.ticks}
        targets |= {str(tenth): self._replay.ticks * tenth // 10 for tenth in range(10)}
        if key in targets:
            self.held_still |= key in ("comma", "period")
            self.seek(targets[key])
        elif key in ("space", "p"):
            self.held_still = not self.held_still
        elif key in ("up", "down"):
            self._speed = min(max(self._speed + (1 if key == "up" else -1), 0), len(_SPEEDS) - 1)
        elif key in ("escape", "q"):
            self.close()
        else:
            return self.inspector_key(key)
        return True

    def key_repeat(self, key: str) -> None:
        self.key(key) if key in ("left", "right", "comma", "period") else super().key_repeat(key)

    def advance(self, seconds: float) -> None:
        self.haste = _SPEEDS[self._speed]
        self.idle(seconds)
        if self.animator.busy and not self.ticks_per_second:
            return
        for _ in range(0 if self.held_still else self.clock.ticks(seconds, self._pace * _SPEEDS[self._speed])):
            self.tick()

    def screen(self) -> Screen:
        state = "paused" if self.held_still else f"x{_SPEEDS[self._speed]:g}"
        place = f"Tick {self.play.world.tick} of {self._replay.ticks}, {state}"
        return self.dressed(f"{place}  Space pause  Left, Right seek  Up, Down speed  I inspect")
