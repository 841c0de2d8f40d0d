"""Say what each way of sharing would hand over, and make it."""

import base64
import io
import zipfile
from typing import Any

from ecs_games.frontends.web.studio.open_project import OpenProject
from ecs_games.frontends.web.studio.projects.links import Link, write_link
from ecs_games.frontends.web.studio.projects.names import Files, RefusedError, is_data
from ecs_games.frontends.web.studio.projects.project_list import ProjectList


def summary(opened: OpenProject, projects: ProjectList, is_held: bool) -> dict[str, Any]:
    project = opened.project
    errors = [each for each in opened.problems if each.severity == "error"]
    warning = "Its Python has not been run here, so it may not load." if is_held else ""
    if errors and not is_held:
        spot, message = errors[0].spot, opened.reworded(errors[0].message)
        place = f"{opened.file_of(errors[0])}, line {spot.line}"
        warning = f"This does not load as it is. In {place}: {message}"
    try:
        link, no_link = _link_to(opened, projects), ""
    except RefusedError as error:
        link, no_link = "", str(error)
    return {
        "files": [(name, len(content)) for name, content in project.files.items()],
        "level": _level(opened),
        "warning": warning,
        "link": link,
        "noLink": no_link,
        "notInLink": [name for name in projects.changed_since_start(project) if not is_data(name)],
    }


def _link_to(opened: OpenProject, projects: ProjectList) -> str:
    project = opened.project
    texts = {name: text for name in project.files if (text := project.text(name)) is not None}
    return write_link(Link(projects.origin_of(project), project.name, opened.file, texts))


def zip_of(opened: OpenProject) -> str:
    return base64.b64encode(zipped(opened.project.folder, opened.project.files)).decode()


def page_of(opened: OpenProject) -> dict[str, Any]:
    """With a level open, the page plays that level, as with `export --level`."""
    project, loader = opened.project, opened.loader
    offer = _offer_of(project.folder, project.files, loader.game_file, _level(opened))
    return {"title": loader.game.title if loader.game else project.name, "offer": offer}


def _level(opened: OpenProject) -> str | None:
    return opened.file if opened.loader.is_level(opened.file) else None


def zipped(name: str, files: Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, data in files.items():
            archive.writestr(f"{name}/{each}", data)
    return content.getvalue()


def _offer_of(name: str, files: Files, game_file: str, level: str | None) -> dict[str, Any]:
    """What `export` would put in a page for this game."""
    home = f"/games/1/{name}"
    game = {"game": f"{home}/{game_file}", "level": level and f"{home}/{level}", "index": None, "folder": home}
    encoded = {f"{home}/{each}": base64.b64encode(content).decode() for each, content in files.items()}
    return {"studio": False, "games": [game], "files": encoded}
