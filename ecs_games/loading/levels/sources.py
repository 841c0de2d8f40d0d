"""Find the level files that a game's `levels` names."""

import re
from collections.abc import Container
from pathlib import Path

from ecs_games.loading.language.assets import inside
from ecs_games.loading.language.convert import describe, each_of, list_of
from ecs_games.loading.layers import Layers
from ecs_games.loading.problems import fault
from ecs_games.loading.toml.nodes import Node

_LEFTOVER = re.compile(
    r"\..*|~\$.*|.*~|#.*#|(eh)?thumbs\w*\.db|desktop\.ini|icon\r|__macosx|__pycache__|.*zone\.identifier", re.I
)
_LEFTOVER_SUFFIXES = {".bak", ".orig", ".rej", ".swp", ".swo", ".tmp", ".save", ".autosave", ".crswap"}
_LEFTOVER_SUFFIXES |= {".part", ".crdownload", ".lnk", ".tiled-session"}


def find_level_sources(layers: Layers, own_folder: Path) -> list[Path | Node]:
    """The level files, and any pictures that stand in the game file itself."""
    nodes = next((list_of(table["levels"]) for table in reversed(layers.tables) if "levels" in table), [])
    found = each_of(nodes, lambda node: _expand(node, layers.folders.get(node.spot.file, own_folder)))
    return [source for sources in found for source in sources]


def find_endless_level(layers: Layers, own_folder: Path) -> Path | None:
    """A game that names levels of its own does not take over the endless one of a game that it extends."""
    node = next((t.get("endless") for t in reversed(layers.tables) if "endless" in t or "levels" in t), None)
    if node is None:
        return None
    found = _expand(node, layers.folders.get(node.spot.file, own_folder))
    if len(found) != 1 or not isinstance(found[0], Path):
        raise fault(node.spot, 'name one level file, as in endless = "endless.txt"', "wrong-type")
    return found[0]


def _expand(node: Node, folder: Path) -> list[Path | Node]:
    if not isinstance(node.value, str):
        raise fault(
            node.spot,
            f'levels are named in quotes, as in "levels/*.txt", not as {describe(node)}',
            "wrong-type",
        )
    if "\n" in node.value:
        return [node]
    pattern = node.value.replace("\\", "/")
    inside(folder, pattern, node.spot)
    try:
        found = _matching(folder, pattern)
    except (ValueError, NotImplementedError, OSError, IndexError):
        found = []
    if not found:
        remedy = "check the name and the folder, or for a picture put its rows between triple quotes"
        raise fault(node.spot, f'no level file matches "{pattern}"; {remedy}', "no-file")
    for path in found:
        inside(folder, str(path.relative_to(folder)), node.spot)
    return sorted(found, key=_natural_order)  # type: ignore[arg-type]


def _matching(folder: Path, pattern: str) -> list[Path]:
    """A file that is named in full is taken as it is. Otherwise the case of a suffix does not matter."""
    if (folder / pattern).is_file():
        return [folder / pattern]
    suffix = re.compile(r"\.\w+$")
    any_case = suffix.sub(lambda end: "".join(f"[{c.lower()}{c.upper()}]" for c in end[0]), pattern)
    wanted = {*pattern.split("/"), *suffix.findall(pattern)}
    return [
        path
        for path in folder.glob(any_case)
        if path.is_file() and not is_leftover(path.relative_to(folder), wanted)
    ]


def is_leftover(path: Path, wanted: Container[str] = ()) -> bool:
    """Whether it is a backup or a system's own file. A folder or a suffix that is `wanted` does not count."""
    is_copy = path.suffix.lower() in _LEFTOVER_SUFFIXES and path.suffix not in wanted
    return is_copy or any(_LEFTOVER.fullmatch(part) for part in path.parts if part not in wanted)


def _natural_order(path: Path) -> list[tuple[int, str]]:
    """Level 2 comes before level 10."""
    return [
        (int(part), "") if part.isdecimal() else (-1, part) for part in re.split(r"(\d+)", str(path).lower())
    ]
