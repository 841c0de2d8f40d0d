"""Where a tab was, so that a reload comes back to it, and whether a project's Python has frozen one."""

import time
import zlib

from ecs_games.frontends.web.studio.storage import FILES, NOTES, BrowserStorage

_BEAT_SECONDS, _FROZEN_SECONDS = 1.0, 3.0


class Bookmark:
    """Each page has its own, so a teacher's new page does not open on the work of an earlier one."""

    def __init__(self, page: str, tab: BrowserStorage, browser: BrowserStorage) -> None:
        self._key = f"{NOTES}place/{zlib.crc32(page.encode()):08x}"
        self._tab, self._browser = tab, browser

    def set(self, project: str, file: str) -> None:
        for storage in (self._tab, self._browser):
            storage.put(self._key, f"{project}/{file}")

    def get(self) -> tuple[str, str]:
        """A new tab begins where any tab last was."""
        return _split(self._tab.get(self._key) or self._browser.get(self._key) or "")

    def of_version_1(self) -> tuple[str, str]:
        """Version 1 of the storage had one place for all pages."""
        return _split((self._browser.get(f"{FILES}open.txt") or "").encode("latin-1").decode(errors="replace"))


def _split(place: str) -> tuple[str, str]:
    project, _, file = place.partition("/")
    return project, file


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
