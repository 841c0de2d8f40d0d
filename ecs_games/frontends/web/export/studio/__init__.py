"""What `--studio` adds to a page. It is all inside one element, which a page made in the studio leaves out."""

import json
from pathlib import Path
from string import Template

from ecs_games.frontends.web.export.engine import SITE, Files, as_text, library, pack
from ecs_games.frontends.web.export.studio import codemirror
from ecs_games.frontends.web.export.studio.manual import manual_pages
from ecs_games.frontends.web.export.studio.sources import PACKAGE
from ecs_games.frontends.web.export.studio.starters import starters
from ecs_games.frontends.web.export.studio.vocabulary import vocabulary

_WEB = PACKAGE / "frontends" / "web"
_TESTING_KIT = ("testing.py", "explaining.py", "pytest_plugin.py")
_PYTEST = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
# pytest imports these, and the hundreds of others would add over a megabyte.
_LEXERS = ("__init__.py", "_mapping.py", "python.py", "diff.py")


def studio_element(offline: Path | None) -> str:
    """`offline` is a folder with CodeMirror's archives in it."""
    page = _WEB / "studio" / "page"
    scripts = (*sorted(page.glob("*.js")), _WEB / "page" / "dom.js")
    files = {f"/scripts/{path.relative_to(_WEB).as_posix()}": path.read_bytes() for path in scripts}
    files |= {f"/scripts/{name}": source for name, source in codemirror.sources(offline).items()}
    data = {"starters": starters(), "vocabulary": vocabulary(), "manual": manual_pages()}
    files |= {f"/studio/{name}.json": json.dumps(each).encode() for name, each in data.items()}
    return Template((page / "studio.html").read_text("utf-8")).substitute(
        style=(page / "studio.css").read_text("utf-8"),
        loader=as_text((page / "loader.js").read_bytes()).decode(),
        files=as_text(pack(files | _python())).decode(),
    )


def _python() -> Files:
    own = (*sorted((_WEB / "studio").rglob("*.py")), *(PACKAGE / name for name in _TESTING_KIT))
    files = {f"{SITE}/{path.relative_to(PACKAGE.parent).as_posix()}": path.read_bytes() for path in own}
    for name in _PYTEST:
        files |= library(name)
    return {
        name: source
        for name, source in files.items()
        if "/pygments/lexers/" not in name or name.rpartition("/")[2] in _LEXERS
    }
