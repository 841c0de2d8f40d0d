"""The studio's games. Each is a folder that `ecs-games play` would open, and can travel in a link."""

import base64
import io
import json
import re
import shutil
import tomllib
import zipfile
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

from ecs_games.loading.finding import GAME_FILE
from ecs_games.loading.text import read_text

LINK_VERSION, LINK_BYTES, LINK_FILES = 1, 1_000_000, 200
TEXT_SUFFIXES = ".toml .txt .lay .sok .xsb .slc .rle .cells .lif .life .csv .tsv .md"
_ID_LINE = re.compile(r"^id *= *[\"'].*\n", re.MULTILINE)
_ORIGIN = ".from"
_PART = r"\w[^\x00-\x1f/\\:*?\"<>|]{0,80}"


class RefusedError(Exception):
    """The message is for whoever is using the studio."""


def is_data(name: str) -> bool:
    """Whether it is a text file inside the folder, which no loader would run."""
    suffix = Path(name).suffix.lower()
    return bool(re.fullmatch(f"({_PART}/){{0,3}}{_PART}", name)) and suffix in TEXT_SUFFIXES.split()


def _without_id(text: str) -> str:
    """A table further down may have a key of that name too, so the parser says whether there is one."""
    with suppress(tomllib.TOMLDecodeError):
        if "id" in tomllib.loads(text):
            return _ID_LINE.sub("", text, count=1)
    return text


class Project:
    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.name

    def files(self) -> dict[str, Path]:
        found = {path.relative_to(self.folder).as_posix(): path for path in sorted(self.folder.rglob("*"))}
        return {name: path for name, path in found.items() if path.is_file() and not name.startswith(".")}

    def texts(self) -> dict[str, str]:
        return {name: read_text(path) for name, path in self.files().items() if is_data(name)}

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode(errors="replace"))

    def zipped(self) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, path in self.files().items():
                archive.writestr(f"{self.name}/{name}", path.read_bytes())
        return content.getvalue()

    def link(self, file: str) -> str:
        """Its text files whole, and the name of the game in the page that has any art, sounds and Python."""
        held = {"version": LINK_VERSION, "from": read_text(self.folder / _ORIGIN), "name": self.name}
        text = json.dumps(held | {"file": file, "files": self.texts()}, ensure_ascii=False).encode()
        if len(text) > LINK_BYTES or len(self.texts()) > LINK_FILES:
            raise RefusedError("This game is too large for a link. Download it as a page, and send that.")
        return base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")


class Projects:
    def __init__(self, home: Path, starts: dict[str, Path]) -> None:
        """`starts` are the game files that the page was made with."""
        self._home, self.starts = home, starts

    def all(self) -> list[Project]:
        return [Project(path.parent) for path in sorted(self._home.glob(f"*/{GAME_FILE}"))]

    def start_from(self, origin: str, name: str = "", texts: dict[str, str] | None = None) -> Project:
        name = re.sub(r"[^\w-]+", "-", name or f"my-{origin}")[:40].strip("-") or "my-game"
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        project = Project(
            next(self._home / each for each in names if not (self._home / each / GAME_FILE).exists())
        )
        shutil.rmtree(project.folder, ignore_errors=True)
        project.write(_ORIGIN, origin)
        if source := self.starts.get(origin):
            for each, path in Project(source.parent).files().items():
                if texts is None or not is_data(each):
                    (project.folder / each).parent.mkdir(parents=True, exist_ok=True)
                    (project.folder / (GAME_FILE if path == source else each)).write_bytes(path.read_bytes())
        if source and texts is None:
            # A copy is another game, with scores of its own.
            project.write(GAME_FILE, _without_id(read_text(project.folder / GAME_FILE)))
        try:
            for each, text in (texts or {}).items():
                project.write(each, text)
        except OSError:
            shutil.rmtree(project.folder)
            raise RefusedError("This link names a file and a folder alike, and cannot be opened.") from None
        return project

    def from_link(self, link: str) -> tuple[Project, str]:
        """With the file that was open. It never replaces a game that is here."""
        try:
            inflater = zlib.decompressobj()
            text = inflater.decompress(base64.urlsafe_b64decode(link + "=="), LINK_BYTES + 1)
            if len(text) > LINK_BYTES:
                raise RefusedError(f"This link holds more than {LINK_BYTES:,} bytes, and is not opened.")
            held = json.loads(text if inflater.eof else "")
            if held["version"] > LINK_VERSION:
                raise RefusedError("This link is from a newer studio. Open it in the page that made it.")
            texts, words = held["files"], [held[each] for each in ("from", "name", "file")]
            "".join([*words, *texts.values(), texts[GAME_FILE]]).encode()
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error):
            raise RefusedError("This link is not whole. Ask for it again, or for the game as a page.") from None
        if (
            len(texts) > LINK_FILES
            or not all(map(is_data, texts))
            or any("\0" in each for each in texts.values())
        ):
            raise RefusedError("This link holds files that are not game files or levels, and is not opened.")
        origin, name, file = words
        same = (each for each in self.all() if each.name.startswith(name) and each.texts() == texts)
        return next(same, None) or self.start_from(origin, name, texts), file
