"""Write the page."""

import base64
import html
import json
import re
from pathlib import Path
from string import Template
from typing import Any

from ecs_games.frontends.shared import seal
from ecs_games.frontends.web.export import runtime
from ecs_games.frontends.web.export.engine import Files

_PAGE = Path(__file__).resolve().parent.parent / "page"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def page_of(
    title: str, games: list[dict[str, Any]], files: Files, parts: Files, studio: bool, tools: bool
) -> bytes:
    offer = {
        "studio": studio,
        "tools": tools,
        "games": games,
        "files": {name: _base64(each) for name, each in files.items()},
    }
    return seal.HTML.add_to(
        Template(_text("page.html"))
        .substitute(
            title=html.escape(title),
            version=runtime.VERSION,
            style=_text("page.css") + _text("loading.css") + _text("studio.css"),
            studio=_text("studio.html") if studio else "",
            # Nothing of a game's may end the element that it is in.
            offer=json.dumps(offer).replace("<", "\\u003c"),
            parts="\n".join(
                f'<script type="application/gzip" data-part="{name}">{content.decode()}</script>'
                for name, content in parts.items()
            ),
            script=_joined("main.js", set()),
        )
        .encode(errors="replace")
    )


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
