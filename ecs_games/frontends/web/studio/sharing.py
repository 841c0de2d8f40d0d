"""Say what each way of sharing would hand over, and make it."""

import base64
from typing import Any

from ecs_games.frontends.web.studio.archives import offer_of, zipped
from ecs_games.frontends.web.studio.desk import Desk
from ecs_games.frontends.web.studio.links import Link, write_link
from ecs_games.frontends.web.studio.names import RefusedError, is_data
from ecs_games.frontends.web.studio.projects import Projects


def summary(desk: Desk, projects: Projects, is_held: bool) -> dict[str, Any]:
    project = desk.project
    errors = [each for each in desk.problems if each.severity == "error"]
    warning = "Its Python has not been run here, so it may not load." if is_held else ""
    if errors and not is_held:
        spot, message = errors[0].spot, desk.plain(errors[0].message)
        place = f"{desk.plain(desk.workspace.name_of(spot.file))}, line {spot.line}"
        warning = f"This does not load as it is. In {place}: {message}"
    try:
        link, no_link = link_to(desk, projects), ""
    except RefusedError as error:
        link, no_link = "", str(error)
    return {
        "files": [(name, len(content)) for name, content in project.files.items()],
        "level": _level(desk),
        "warning": warning,
        "link": link,
        "noLink": no_link,
        "notInLink": [name for name in projects.changed_since_start(project) if not is_data(name)],
    }


def link_to(desk: Desk, projects: Projects) -> str:
    project = desk.project
    texts = {name: text for name in project.files if (text := project.text(name)) is not None}
    return write_link(Link(projects.origin_of(project), project.name, desk.file, texts))


def folder_of(desk: Desk) -> str:
    return base64.b64encode(zipped(desk.project.folder, desk.project.files)).decode()


def page_of(desk: Desk) -> dict[str, Any]:
    """With a level open, the page plays that level, as with `export --level`."""
    project, loader = desk.project, desk.loader
    offer = offer_of(project.folder, project.files, loader.game_file, _level(desk))
    return {"title": loader.game.title if loader.game else project.name, "offer": offer}


def _level(desk: Desk) -> str | None:
    return desk.file if desk.loader.is_level(desk.file) else None
