"""What the files of a project may be called, and what sort of file each is."""

import re
from collections.abc import Container, Iterable
from itertools import count
from pathlib import PurePosixPath

LEVEL_SUFFIXES = (".txt", ".lay", ".sok", ".xsb", ".slc", ".rle", ".cells", ".lif", ".life", ".csv", ".tsv")
DATA_SUFFIXES = (".toml", ".md", *LEVEL_SUFFIXES)
MEDIA_SUFFIXES = (".png", ".wav")
_PLAIN_PICTURES = {".txt", ".lay", ".sok", ".xsb"}
"""Level files that are read alike, so that one may take another's suffix."""
_PART = r"\w[^\x00-\x1f/\\:*?\"<>|]{0,80}"

Files = dict[str, bytes]


class RefusedError(Exception):
    """The message is for whoever is using the studio."""


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_file_name(name: str) -> bool:
    """Whether it stays inside its folder, is not hidden, and can be a file's name on any desktop."""
    return bool(re.fullmatch(f"({_PART}/){{0,5}}{_PART}", name))


def is_data(name: str) -> bool:
    """Whether it is a text file that no loader would run."""
    return is_file_name(name) and suffix_of(name) in DATA_SUFFIXES


def is_text(name: str) -> bool:
    return suffix_of(name) in (*DATA_SUFFIXES, ".py", ".json")


def may_run(name: str) -> bool:
    """Whether it is not known to be harmless. An exported Tiled map's plan is a pickle, for example."""
    return suffix_of(name) not in (*DATA_SUFFIXES, *MEDIA_SUFFIXES, ".json")


def clashes(name: str, others: Iterable[str]) -> bool:
    """Whether another has this name, or one is the other's folder. Case is ignored, as on most desktops."""
    path = f"{name.lower()}/"
    return any(path.startswith(other) or other.startswith(path) for other in (f"{e.lower()}/" for e in others))


def free_file_name(name: str, taken: Iterable[str]) -> str:
    path, taken = PurePosixPath(name), list(taken)
    if any(clashes(name, [each]) and len(each) < len(name) for each in taken):
        path = PurePosixPath(path.name)
    # A module's name can have no dash in it.
    joint = "_" if path.suffix == ".py" else "-"
    names = (str(path.with_stem(f"{path.stem}{joint}{number}") if number > 1 else path) for number in count(1))
    return next(each for each in names if not clashes(each, taken))


def free_level_name(files: Iterable[str], level_files: list[str], suffix: str = "") -> str:
    """A new name beside the project's other levels, and like theirs, so that the game finds it."""
    own = (each for each in level_files if each in files and each.endswith(LEVEL_SUFFIXES))
    model = PurePosixPath(next(own, "levels/level.txt"))
    suffix = model.suffix if not suffix or {suffix, model.suffix} <= _PLAIN_PICTURES else suffix
    names = (str(model.with_name(f"mine-{number}{suffix}")) for number in count(1))
    return next(name for name in names if not clashes(name, files))


def project_name(wanted: str) -> str:
    return re.sub(r"[^\w-]+", "-", wanted)[:40].strip("-") or "my-game"


def free_project_name(wanted: str, taken: Container[str]) -> str:
    name = project_name(wanted)
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)
