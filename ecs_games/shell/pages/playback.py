"""The page on which a replay is watched."""

from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Moment, Playthrough
from ecs_games.play.replay import Replay
from ecs_games.shell.console import Console, Page
from ecs_games.shell.crash import describe_error
from ecs_games.shell.inspecting.controls import InspectorControls
from ecs_games.shell.playing.presenter import Presenter
from ecs_games.shell.screen import Pointer, Screen

_SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
_TURNS_PER_SECOND = 6
_SEEK_SECONDS = 5
_MOST_BOOKMARKS = 200


class PlaybackPage(Page):
    def __init__(self, console: Console, replay: Replay) -> None:
        super().__init__(console)
        self._replay = replay
        self.presenter = Presenter(console, self, replay.start())
        self.inspector_controls = InspectorControls(console, self.presenter)
        self._pace = self.presenter.ticks_per_second or _TURNS_PER_SECOND
        self._speed = _SPEEDS.index(1)
        self._gap = max(replay.ticks // _MOST_BOOKMARKS, 300)
        self._bookmarks: dict[int, Moment] = {}
        if replay.game_changed:
            console.warn("the game file has changed since this was recorded, so it may play differently")

    @property
    def play(self) -> Playthrough:
        return self.presenter.play

    def next_commands(self) -> tuple[str, ...] | None:
        tick = self.play.world.tick
        if tick >= self._replay.ticks or self.play.status != "playing":
            return None
        if tick % self._gap == 0 and tick not in self._bookmarks:
            self._bookmarks[tick] = self.play.snapshot()
        return self._replay.script.get(tick, ())

    def after_tick(self) -> None:
        """A replay is neither ranked nor saved."""

    def describe_error(self, error: Exception) -> list[str]:
        return describe_error(error)

    def seek(self, tick: int) -> None:
        self.presenter.finish_tick()
        tick = min(max(tick, 0), self._replay.ticks)
        # There is none yet if the very first frame could not be drawn.
        nearest = max((each for each in self._bookmarks if each <= tick), default=None)
        if nearest is not None and (self.presenter.crash or not nearest <= self.play.world.tick <= tick):
            self.play.restore(self._bookmarks[nearest])
        self.presenter.crash = []
        # What is skipped over makes no sound and no sparks.
        listeners, self.play.listeners = self.play.listeners, []
        try:
            while self.play.world.tick < tick and (commands := self.next_commands()) is not None:
                self.play.step(*commands)
        except Exception as error:
            self.presenter.fail(error)
        self.play.listeners = listeners
        self.presenter.cue_maker.catch_up()

    def key(self, key: str) -> bool:
        tick, leap = self.play.world.tick, round(_SEEK_SECONDS * self._pace)
        targets = {"left": tick - leap, "right": tick + leap, "comma": tick - 1, "period": tick + 1}
        targets |= {"home": 0, "r": 0, "end": self._replay.ticks}
        targets |= {str(tenth): self._replay.ticks * tenth // 10 for tenth in range(10)}
        if key in targets:
            self.presenter.is_stopped |= key in ("comma", "period")
            self.seek(targets[key])
        elif key in ("space", "p"):
            self.presenter.is_stopped = not self.presenter.is_stopped
        elif key in ("up", "down"):
            self._speed = min(max(self._speed + (1 if key == "up" else -1), 0), len(_SPEEDS) - 1)
        elif key in ("escape", "q"):
            self.close()
        else:
            return self.inspector_controls.key(key)
        return True

    def key_repeat(self, key: str) -> None:
        if key in ("left", "right", "comma", "period"):
            self.key(key)
        else:
            self.inspector_controls.key_repeat(key)

    def pointer(self, pointer: Pointer) -> None:
        self.inspector_controls.pointer(pointer)

    def idle(self, seconds: float) -> None:
        self.presenter.animate(seconds, turns_pages=True)

    def cannot_draw(self, error: Exception) -> bool:
        self.presenter.cannot_draw(error)
        return True

    def advance(self, seconds: float) -> None:
        self.presenter.speed = _SPEEDS[self._speed]
        self.idle(seconds)
        if self.presenter.animator.busy and self.presenter.by_turns:
            return
        if not self.presenter.is_stopped:
            for _ in range(self.presenter.clock.ticks(seconds, self._pace * self.presenter.speed)):
                self.presenter.tick()

    def screen(self) -> Screen:
        state = "paused" if self.presenter.is_stopped else f"x{_SPEEDS[self._speed]:g}"
        place = f"Tick {self.play.world.tick} of {self._replay.ticks}, {state}"
        self._aim_camera()
        hint = f"{place}  Space pause  Left, Right seek  Up, Down speed  I inspect"
        return self.inspector_controls.added_to(self.presenter.screen(hint))

    def _aim_camera(self) -> None:
        """A replay has no cursor, so the camera goes by the clicks."""
        tracker = self.presenter.visuals.tracker
        board, controls = self.play.world.board, self.play.world.controls
        tracker.display = self.console.display
        if inputs_of(self.play).pointer:
            cells = (*controls.clicks, *controls.right_clicks, *(end for _, end in controls.drags))
            tracker.cursor = cells[-1] if cells else tracker.cursor or (board.width // 2, board.height // 2)
