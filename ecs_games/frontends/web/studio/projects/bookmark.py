"""Which project and file a tab has open, so that a reload comes back to them."""

import zlib

from ecs_games.frontends.web.studio.projects.storage import FILES, NOTES, BrowserStorage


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
