"""Write the page."""

import base64
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Any

from ecs_games.frontends.shared import seal
from ecs_games.frontends.web.export import runtime
from ecs_games.frontends.web.export.engine import Files

_PAGE = Path(__file__).resolve().parent.parent / "page"
_PIECE = 500_000
"""In characters. It is a multiple of 5, so that each piece of base 85 can be decoded alone."""
_SHARE_OF_ARRIVING = 0.4
"""How much of the progress bar stands for the page's download."""
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def page_of(offer: dict[str, Any], files: Files, parts: Files, loading_screen: str, studio: str = "") -> bytes:
    """The `offer` is the JSON that tells `start.py` the page's title, its games and its options."""
    offer = offer | {"files": {name: _base64(each) for name, each in files.items()}}
    return seal.HTML.add_to(
        Template(_text("page.html"))
        .substitute(
            title=html.escape(offer["title"]),
            version=runtime.VERSION,
            style=_text("page.css") + _text("loading.css"),
            studio=studio,
            loading=loading_screen,
            # Nothing of a game's may end the element that it is in.
            offer=json.dumps(offer).replace("<", "\\u003c"),
            parts="\n".join(_in_pieces(parts)),
            script=_joined("main.js", set()),
        )
        .encode(errors="replace")
    )


def _in_pieces(parts: Files) -> Iterator[str]:
    """The progress bar moves on after each piece, as the page arrives."""
    total, done = sum(map(len, parts.values())), 0
    for name, content in parts.items():
        for start in range(0, len(content), _PIECE):
            piece = content[start : start + _PIECE].decode()
            done += len(piece)
            yield f'<script type="application/gzip" data-part="{name}">{piece}</script>'
            yield f"<script>showProgress({_SHARE_OF_ARRIVING * done / total:.2f})</script>"


def _joined(name: str, done: set[str]) -> str:
    """A module after those that it imports. They then share one scope, so their names must differ."""
    if name in done:
        return ""
    done.add(name)
    source = _text(name)
    before = "".join(_joined(each, done) for each in _IMPORT.findall(source))
    return before + re.sub("^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)


def _text(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
