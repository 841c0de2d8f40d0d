"""The name and the first text of a project's new level."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path, PurePosixPath

from ecs_games.frontends.web.studio.names import LEVEL_SUFFIXES, clashes
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.shell.editing.files.round_trip import text_alone

_PLAIN_PICTURES = {".txt", ".lay", ".sok", ".xsb"}


def free_name(files: Iterable[str], level_files: list[str], suffix: str = "") -> str:
    """Beside the project's other levels, and named like them, so that the game finds it."""
    own = (each for each in level_files if each in files and each.endswith(LEVEL_SUFFIXES))
    model = PurePosixPath(next(own, "levels/level.txt"))
    suffix = model.suffix if not suffix or {suffix, model.suffix} <= _PLAIN_PICTURES else suffix
    names = (str(model.with_name(f"mine-{number}{suffix}")) for number in count(1))
    return next(name for name in names if not clashes(name, files))


def copy_of(game: Game, level: Level, files: Iterable[str], level_files: list[str]) -> tuple[str, str]:
    name = free_name(files, level_files)
    is_whole_file = (
        level.file.endswith(LEVEL_SUFFIXES) and len(game.parse_levels(level.text, level.file)[0]) == 1
    )
    return name, level.text if is_whole_file else text_alone(game, level, Path(name))
