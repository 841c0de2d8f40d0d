"""Files that are dropped on the studio, or chosen with Open. They never replace anything."""

from pathlib import PurePosixPath

from ecs_games.frontends.web.studio.archives import Opened, check_size, read_folder, read_page, read_zip
from ecs_games.frontends.web.studio.names import (
    MEDIA_SUFFIXES,
    Files,
    RefusedError,
    free_file_name,
    is_text,
    may_run,
    suffix_of,
)
from ecs_games.frontends.web.studio.projects import Projects
from ecs_games.frontends.web.studio.starts import Starter
from ecs_games.frontends.web.studio.store import Store

_PAGES = (".html", ".htm")


def games_among(files: Files, starts: dict[str, Starter]) -> list[Opened]:
    """The projects in these ZIP files and pages, or else the one that the files make together."""
    if all(suffix_of(name) in (".zip", *_PAGES) for name in files):
        return [
            game
            for name, content in files.items()
            for game in (
                read_page(name, content, starts) if suffix_of(name) in _PAGES else [read_zip(name, content)]
            )
        ]
    check_size("That folder", [len(each) for each in files.values()])
    game = read_folder("my-game", files)
    return [game] if game else []


def add_files(project: Store, files: Files, projects: Projects, level_name: str) -> list[str]:
    """It gives their names in the project. A file like `level_name` goes beside that, among the levels."""
    for name in files:
        if not (is_text(name) or suffix_of(name) in MEDIA_SUFFIXES):
            raise RefusedError(f"{name} cannot be added. A project takes levels, TOML, Python, PNG and WAV.")
    if any(map(may_run, files)):
        projects.set_trust(project, False)
    added, level = [], PurePosixPath(level_name)
    for name, content in files.items():
        is_level = suffix_of(name) == level.suffix and "/" not in name
        added.append(free_file_name(str(level.with_name(name)) if is_level else name, project.files))
        project.add(added[-1], content)
    return added
