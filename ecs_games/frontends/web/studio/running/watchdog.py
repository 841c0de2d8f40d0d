"""Stop an endless loop in a project's Python. A page has one thread, so nothing else could."""

import sys
import time
from pathlib import PurePath
from types import CodeType, FrameType
from typing import Any

from ecs_games.frontends.web.studio.projects.storage import NOTES, BrowserStorage

_CALL_SECONDS, _TEST_SECONDS = 3, 20
_CHECK_SECONDS = 0.1
_BEAT_SECONDS, _FROZEN_SECONDS = 1.0, 3.0
_TOOL = 4
"""A number that `sys.monitoring` has not set aside for debuggers, coverage or profilers."""
_TESTING_KIT = "ecs_games/testing.py"


class EndlessLoopError(Exception):
    pass


class Watchdog:
    """Times each call of a function whose file is in the folder. The engine's own code runs unwatched."""

    def __init__(self, folder: str) -> None:
        self._folder = f"{folder}/"
        self._seen_since: dict[FrameType, float] = {}
        self._next_check = 0.0
        # It came with Python 3.12. A page's Python is newer.
        self._monitoring: Any = getattr(sys, "monitoring", None)

    def start(self) -> None:
        monitoring, events = self._monitoring, self._monitoring.events
        monitoring.use_tool_id(_TOOL, "ecs-games studio")
        monitoring.register_callback(_TOOL, events.PY_START, self._on_call)
        monitoring.register_callback(_TOOL, events.JUMP, self._on_jump)
        monitoring.set_events(_TOOL, events.PY_START)

    def _on_call(self, code: CodeType, offset: int) -> object:
        # A test may loop inside the kit, as with `game.tick(10**9)`.
        if not (code.co_filename.startswith(self._folder) or code.co_filename.endswith(_TESTING_KIT)):
            return self._monitoring.DISABLE
        if not self._monitoring.get_local_events(_TOOL, code):
            self._monitoring.set_local_events(_TOOL, code, self._monitoring.events.JUMP)
        if time.monotonic() >= self._next_check:
            self.check(sys._getframe(1))
        return None

    def _on_jump(self, code: CodeType, source: int, target: int) -> None:
        if time.monotonic() >= self._next_check:
            self.check(sys._getframe(1))

    def check(self, frame: FrameType | None) -> None:
        """Raise if one of the calls that led here has gone on too long. If that is caught, it raises again."""
        now, before, self._seen_since = time.monotonic(), self._seen_since, {}
        while frame:
            if frame.f_code.co_filename.startswith(self._folder):
                self._seen_since[frame] = before.get(frame, now)
            frame = frame.f_back
        for frame, since in self._seen_since.items():
            is_test = PurePath(frame.f_code.co_filename).name.startswith("test_")
            if now - since > (most := _TEST_SECONDS if is_test else _CALL_SECONDS):
                raise EndlessLoopError(
                    f"this was stopped after {most} seconds; look for a loop that never ends"
                )
        self._next_check = now + _CHECK_SECONDS


class Heartbeat:
    """The watchdog cannot stop one long call such as `sum(itertools.count())`, and the tab then freezes.

    So while Python may run, the time is noted each second. A tab that is closed or hidden takes its note away.
    """

    def __init__(self, browser: BrowserStorage) -> None:
        self._browser, self._project, self._last = browser, "", 0.0

    def has_frozen(self, project: str) -> bool:
        noted = self._browser.get(f"{NOTES}running/{project}")
        return noted is not None and noted.isdecimal() and time.time() - int(noted) > _FROZEN_SECONDS

    def beat(self, project: str) -> None:
        if project != self._project:
            self.stop()
        if not 0 <= time.time() - self._last < _BEAT_SECONDS:
            self._project, self._last = project, time.time()
            self._browser.put(f"{NOTES}running/{project}", str(int(self._last)))

    def stop(self) -> None:
        if self._project:
            self._browser.remove(f"{NOTES}running/{self._project}")
        self._project, self._last = "", 0.0
