"""The manual and the lessons' guides as HTML, with the source files that they link to."""

import base64
import html
import posixpath
import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ecs_games.frontends.web.export.studio.sources import source

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_COMMENT = re.compile(r"^<!--.*?-->$", re.MULTILINE | re.DOTALL)
_SOURCES = re.compile(r"(ecs_games|examples|levels|lessons)/[\w/-]+\.(py|toml)")


def manual_pages() -> dict[str, dict[str, str]]:
    """The title and the HTML of each, by its name in a checkout."""
    names = [
        f"{top}/{path.relative_to(source(top)).as_posix()}"
        for top, pattern in (("lessons", "*/README.md"), ("docs", "**/*.md"))
        for path in sorted(source(top).glob(pattern))
    ]
    linked: set[str] = set()
    pages = {name: _page(name, names, linked) for name in names}
    for name in sorted(linked):
        title, code = posixpath.basename(name), html.escape(source(name).read_text("utf-8"))
        pages[name] = {"title": title, "html": f"<h1>{title}</h1><pre><code>{code}</code></pre>"}
    return pages


def _page(name: str, names: list[str], linked: set[str]) -> dict[str, str]:
    tokens = _MARKDOWN.parse(_COMMENT.sub("", source(name).read_text("utf-8")))
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            # An id could be one of the page's own.
            token.attrSet("data-anchor", re.sub(r"[^\w -]", "", inline.content.lower()).replace(" ", "-"))
    for token in tokens:
        if token.type == "fence" and (caption := _caption(token.info)):
            token.attrSet("data-caption", caption)
        token.children = token.children and list(_relinked(token.children, name, names, linked))
    return {"title": tokens[1].content, "html": _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})}


def _caption(info: str) -> str:
    return "On a desktop" if info in ("sh", "console") else info.partition("file=")[2]


def _relinked(tokens: list[Token], page: str, names: list[str], linked: set[str]) -> Iterator[Token]:
    for token in tokens:
        address = str(token.attrs.pop("href" if token.type == "link_open" else "src", ""))
        path, _, anchor = address.partition("#")
        name = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
        if token.type == "image":
            # The animations are too large for the page.
            if not name.endswith(".png"):
                continue
            token.attrSet(
                "src", f"data:image/png;base64,{base64.b64encode(source(name).read_bytes()).decode()}"
            )
        elif address.startswith("https://"):
            token.attrs |= {"href": address, "target": "_blank", "rel": "noreferrer"}
        elif address and (name in names or (_SOURCES.fullmatch(name) and source(name).is_file())):
            token.attrs |= {"href": "#", "data-page": name, "data-to": anchor}
            linked |= {name} - set(names)
        yield token
