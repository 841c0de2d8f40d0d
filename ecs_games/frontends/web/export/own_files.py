"""The files that a game names for itself: its game files, levels, art and sounds."""

from pathlib import Path

from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game


def own_levels(game: Game) -> list[Level]:
    """The page reads them all, whichever is played: an index counts among them, and one may lead to another."""
    levels = game.examine_all(checks=False)[0] if game.level_sources() else []
    return levels + (game.examine(game.endless)[0] if game.endless else [])


def own_files(game: Game, levels: list[Level]) -> list[Path]:
    """Apart from Python."""
    files = [*game.files, *(path for level in levels for path in (*files_of(level), *level.compiler.files))]
    return [path for path in dict.fromkeys(files) if path.suffix.lower() != ".py" and path.is_file()]


def files_of(level: Level) -> list[Path]:
    return [path for path in (Path(level.file), *level.beside.paths) if path.is_file()]
