"""What a project can start from, apart from the shipped games. `studio/projects/starters.py` reads it."""

import base64
import re
from pathlib import Path
from string import Template
from typing import Any

from ecs_games.frontends.web.export.studio.sources import PACKAGE, source
from ecs_games.frontends.web.studio.projects.names import Files
from ecs_games.frontends.web.studio.projects.starters import describe_game, files_in
from ecs_games.loading.finding import GAME_FILE, GAME_SCRIPT, game_file_in
from ecs_games.loading.levels.sources import is_leftover

GUIDE = "README.md"
_STARTER = PACKAGE / "cli" / "starter"
_BLANK = PACKAGE / "frontends" / "web" / "studio" / "blank"


def starters() -> dict[str, dict[str, Any]]:
    found = {
        "blank": _starter(
            "New", "A blank game", "A hero in a room, in a game.toml.", _files(_BLANK), "my-game"
        ),
        "python": _starter(
            "New", "A Python game", "Components, systems and tests.", _python(), "my-python-game"
        ),
    }
    for folder in (path.parent for path in sorted(source("lessons").glob(f"*/{GUIDE}"))):
        # A guide begins with its title, and then what the lesson is about.
        key, guide = f"lesson-{folder.name}", (folder / GUIDE).read_text("utf-8")
        title, about, *_ = guide.split("\n\n")
        first = re.search(r"Open `([^`]+)`", guide)
        found[key] = _starter("Lessons", title.lstrip("# "), about.strip("*"), _files(folder), key)
        found[key] |= {"guide": f"lessons/{folder.name}/{GUIDE}", "file": first[1] if first else ""}
    for folder in sorted(source("examples").iterdir()):
        if folder.is_dir() and (file := game_file_in(folder)):
            title, about = describe_game(file, folder.name)
            starter = _starter("Examples", title, about, _files(folder), f"my-{folder.name}")
            found[f"example-{folder.name}"] = starter | {"folder": folder.name}
    return found


def _starter(group: str, title: str, about: str, files: Files, name: str) -> dict[str, Any]:
    encoded = {each: base64.b64encode(content).decode() for each, content in files.items()}
    return {"group": group, "title": title, "about": about, "files": encoded, "name": name}


def _files(folder: Path) -> Files:
    return {
        name: each for name, each in files_in(folder).items() if name != GUIDE and not is_leftover(Path(name))
    }


def _python() -> Files:
    """What `new --python` writes, but with no `id`, which all who started from this page would share."""
    files = _files(_STARTER / "game")
    del files[GAME_FILE]
    game = re.sub(r' *id="\$id".*\n', "", (_STARTER / "python_game.txt").read_text("utf-8"))
    files[GAME_SCRIPT] = Template(game).safe_substitute(name="coins").encode()
    return files | {"test_game.py": (_STARTER / "python_test.txt").read_bytes()}
