"""The files that a game names for itself or in `include`, and those that may never go into a page."""

from pathlib import Path, PurePath, PureWindowsPath

from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.language.assets import inside
from ecs_games.loading.language.convert import each_of, list_of
from ecs_games.loading.levels.sources import is_leftover
from ecs_games.loading.problems import Problem, fault, warning
from ecs_games.loading.toml.nodes import Node


def own_levels(game: Game) -> list[Level]:
    """A page needs them all, whichever is played: an index counts among them, and one may lead to another."""
    levels = game.examine_all(checks=False)[0] if game.level_sources() else []
    return levels + (game.examine(game.endless)[0] if game.endless else [])


def own_files(game: Game, levels: list[Level]) -> list[Path]:
    """Its game files, levels, art and sounds, and not its Python."""
    files = [*game.files, *(path for level in levels for path in (*files_of(level), *level.compiler.files))]
    return [path for path in dict.fromkeys(files) if path.suffix.lower() != ".py" and path.is_file()]


def files_of(level: Level) -> list[Path]:
    return [path for path in (Path(level.file), *level.beside.paths) if path.is_file()]


def included_files(game: Game) -> tuple[list[Path], list[Problem]]:
    """The files that `include` names, and a warning for each that may not go in. A bad pattern is an error."""
    if not game.settings.include:
        return [], []
    nodes = [node for table in game.layers.tables if "include" in table for node in list_of(table["include"])]
    files, warnings = [], []
    folders = {node.spot.file: game.layers.folders.get(node.spot.file, game.folder) for node in nodes}
    matches = each_of(nodes, lambda node: _matching(node, folders[node.spot.file]))
    for node, paths in zip(nodes, matches, strict=True):
        folder = folders[node.spot.file]
        for path in paths:
            if reason := why_private(path, folder):
                name = path.relative_to(folder).as_posix()
                warnings.append(warning(node.spot, f'"{name}" stays out of a page, as {reason}', "not-in-page"))
            else:
                files.append(path)
    return files, warnings


def why_private(path: Path, folder: Path) -> str | None:
    """Why a file may never go into the page of the game in this folder."""
    if not path.is_relative_to(folder):
        return "it is outside the game's folder"
    if not path.resolve().is_relative_to(folder.resolve()):
        return "it is a link to a file outside the game's folder"
    if is_hidden(path.relative_to(folder)):
        return "its name or its folder's begins with a dot"
    if is_hidden(path.resolve().relative_to(folder.resolve())):
        return "it is a link to a file whose name or folder begins with a dot"
    return None


def is_hidden(path: PurePath) -> bool:
    return any(part.startswith(".") and part != ".." for part in path.parts)


def _matching(node: Node, folder: Path) -> list[Path]:
    pattern = str(node.value).replace("\\", "/")
    example = 'as in include = ["data/*.txt"]'
    if PureWindowsPath(pattern).anchor or ".." in pattern.split("/"):
        message = f'"{pattern}" does not start from the game\'s folder; name files in it, {example}'
        raise fault(node.spot, message, "outside-folder")
    if not PurePath(pattern).parts:
        raise fault(node.spot, f"this names no file; name some, {example}", "no-file")
    if any("**" in part and part != "**" for part in pattern.split("/")):
        raise fault(node.spot, '** stands for any folders; put it between slashes, as in "data/**/*.txt"')
    named = inside(folder, pattern, node.spot)
    try:
        found = [named] if named.exists() else list(folder.glob(pattern))
        # A folder stands for all that is in it.
        found += [path for each in found if each.is_dir() for path in each.rglob("*")]
        files = sorted({path for path in found if path.is_file()})
    except (ValueError, OSError):
        files = []
    if not is_hidden(PurePath(pattern)):
        # As in a shell, a * passes over dot files. It passes over backups and bytecode too.
        files = [path for path in files if path == named or not is_leftover(path.relative_to(folder))]
    if not files:
        raise fault(node.spot, f'no file matches "{pattern}"; check the name and the folder', "no-file")
    return files
