"""A project in a link. It holds text files that are data, and never Python."""

import base64
import json
import zlib
from typing import NamedTuple

from ecs_games.frontends.web.studio.projects.names import RefusedError, clashes, is_data
from ecs_games.loading.finding import GAME_FILE

LINK_VERSION, LINK_BYTES, LINK_FILES = 1, 1_000_000, 200


class Link(NamedTuple):
    origin: str
    """The game in the page that has any art, sounds and Python."""
    name: str
    file: str
    texts: dict[str, str]


def write_link(link: Link) -> str:
    texts = {name: text for name, text in link.texts.items() if is_data(name)}
    if GAME_FILE not in texts:
        raise RefusedError("A link never carries Python, and this game has no game.toml.")
    held = {"version": LINK_VERSION, "from": link.origin, "name": link.name, "file": link.file, "files": texts}
    content = json.dumps(held, ensure_ascii=False).encode()
    if len(content) > LINK_BYTES or len(texts) > LINK_FILES:
        raise RefusedError("This game is too large for a link.")
    return base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def read_link(text: str) -> Link:
    try:
        inflater = zlib.decompressobj()
        content = inflater.decompress(base64.urlsafe_b64decode(text + "=="), LINK_BYTES + 1)
        if len(content) > LINK_BYTES:
            raise RefusedError(f"This link holds more than {LINK_BYTES:,} bytes, and is not opened.")
        held = json.loads(content if inflater.eof else "")
        if held["version"] > LINK_VERSION:
            raise RefusedError("This link is from a newer studio. Open it in the page that made it.")
        link = Link(held["from"], held["name"], held["file"], texts := held["files"])
        # This fails unless all of them are text.
        "".join([*link[:3], *texts, *texts.values(), texts[GAME_FILE]]).encode()
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error):
        raise RefusedError("This link is not whole. Ask for it again, or for the game as a page.") from None
    if len(texts) > LINK_FILES or not all(map(is_data, texts)) or any("\0" in each for each in texts.values()):
        raise RefusedError("This link holds files that are not game files or levels, and is not opened.")
    if any(clashes(name, texts.keys() - {name}) for name in texts):
        raise RefusedError("This link names a file and a folder alike, and cannot be opened.")
    return link
