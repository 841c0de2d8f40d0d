"""Check where a command will write before it starts work, so that neither the work nor a file is lost."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ecs_games.cli.output_types import OutputType
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.problems import LoadError, Spot, fault

_LARGEST_OUTPUT = 200_000_000


def check_outputs(
    *outputs: tuple[Path | None, OutputType], force: bool, reading: Iterable[Game | Level | Path | None] = ()
) -> None:
    """Refuse an output that cannot be written, or that would replace anything but an earlier one of its type.

    Nor may it replace what the command is `reading`, where a game or a level stands for all its files.
    None is an option that was not given.
    """
    wanted = [(path, expected) for path, expected in outputs if path is not None]
    inputs = {file for each in reading if each is not None for file in _files_of(each)} if wanted else set()
    for count, (path, expected) in enumerate(wanted):
        reason = _why_unwritable(path) or _why_taken(path, [other for other, _ in wanted[:count]])
        if not reason and not force:
            reason = _why_worth_keeping(path, expected, inputs)
        if reason:
            raise fault(Spot(str(path)), reason, "bad-output")


def _why_unwritable(path: Path) -> str | None:
    try:
        target = Path(os.path.realpath(path))
        if path.is_dir():
            return "this is a folder; name a file in it"
        if path.exists() and not os.access(path, os.W_OK):
            return "this file is read-only; choose another name, or make it writable"
        if _is_device(path):
            return None
        if not target.parent.is_dir():
            return "this file cannot be written, as its folder does not exist; make the folder first"
        if not os.access(target.parent, os.W_OK | os.X_OK):
            return "this file's folder cannot be written to; choose another folder"
    except (OSError, ValueError) as error:
        return f"this file cannot be written: {getattr(error, 'strerror', error)}; choose another name"
    return None


def _why_taken(path: Path, other_outputs: list[Path]) -> str | None:
    if not _is_device(path) and any(_is_same(path, other) for other in other_outputs):
        return "two outputs are to be written to this one file; give each its own name"
    return None


def _why_worth_keeping(path: Path, expected: OutputType, inputs: set[Path]) -> str | None:
    if not path.is_file():
        return None
    remedy = "choose another name, or add --force to replace it"
    if any(_is_same(path, each) for each in inputs):
        return f"this command reads this file, which would be lost; {remedy}"
    with suppress(OSError):
        size = path.stat().st_size
        # An empty file, such as `mktemp` makes, has nothing to lose.
        if size == 0 or (size <= _LARGEST_OUTPUT and expected.recognises(path.read_bytes())):
            return None
    return f"this file is not {expected.description}, and would be lost; {remedy}"


def _is_device(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _is_same(one: Path, other: Path) -> bool:
    """Links, and a disk that ignores case, give one file many names."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _files_of(source: Game | Level | Path) -> Iterator[Path]:
    if isinstance(source, Path):
        yield source
    elif isinstance(source, Level):
        yield Path(source.file)
        yield from source.compiler.files
        yield from source.beside.paths
    else:
        yield from source.files
        yield from filter(None, [source.endless])
        with suppress(LoadError):
            yield from (each for each in source.level_sources() if isinstance(each, Path))
