"""`new`: write a game to start from."""

import os
import re
import secrets
from contextlib import ExitStack, suppress
from pathlib import Path
from string import Template

import click

from ecs_games.cli import options
from ecs_games.core.errors import unknown
from ecs_games.loading.finding import GAME_FILE, GAME_SCRIPT, shipped_games
from ecs_games.loading.language.schema import schema_text
from ecs_games.loading.levels.sources import is_leftover
from ecs_games.loading.problems import Spot, fault, printable
from ecs_games.play.filesystem import write_atomically

_STARTER = Path(__file__).parent / "starter"
# These are written last, so a folder that has one is complete.
_MAIN_FILES = (GAME_FILE, GAME_SCRIPT)
_SCHEMA_FILE = "game.schema.json"


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.option(
    "--from", "original", metavar="GAME", help="Start from a copy of this shipped game. `list` names them."
)
@click.option("--python", is_flag=True, help="Write the game in Python, with no game.toml.")
@click.option("--force", is_flag=True, help="Replace any files of the same names.")
def new(folder: Path, original: str | None, python: bool, force: bool) -> None:
    """Start a new game in the folder DIR.

    It is a small game with two levels and tests, ready to play and to change.
    """
    if original is not None and original not in shipped_games():
        raise fault(Spot(original), unknown("shipped game", original, shipped_games()))
    if python and original:
        raise click.UsageError("--from copies a game.toml, so it does not go with --python; see examples/")
    if python and (folder / GAME_FILE).exists():
        message = f"this would be played in place of {GAME_SCRIPT}, so nothing was written; name a new folder"
        raise fault(Spot(str(folder / GAME_FILE)), message)
    word = re.sub(r"[^a-z0-9]+", "_", folder.resolve().name.lower()).strip("_") or "game"
    files = _python_files(word) if python else _toml_files(word, original)
    try:
        for name, content in files.items():
            taken = folder / name
            if not force and os.path.lexists(taken) and not _is_from_an_earlier_try(taken, content):
                remedy = "name a new folder, or add --force to replace it"
                raise fault(Spot(str(taken)), f"this file exists, and nothing was written; {remedy}")
        _write_all(folder, files)
    except OSError as error:
        remedy = "name a folder that you can write to"
        raise fault(Spot(str(folder)), f"the game cannot be written here: {error.strerror}; {remedy}") from None
    path = f'"{folder}"' if " " in str(folder) else str(folder)
    program = click.get_current_context().find_root().info_name or ""
    click.echo(f"Wrote {len(files)} files. Next:")
    for command in (f"{program} play", f"{program} test" if program.endswith("run.py") else "pytest"):
        click.echo(printable(f"  {command} {path}"))


def _is_from_an_earlier_try(path: Path, content: bytes) -> bool:
    """Whether a `new` that was killed could have left this file."""
    return (
        path.name not in _MAIN_FILES
        and path.is_file()
        and not path.is_symlink()
        and path.read_bytes() == content
    )


def _write_all(folder: Path, files: dict[str, bytes]) -> None:
    """After a failure, whatever was made is removed."""
    with ExitStack() as undo:
        for name in sorted(files, key=lambda name: name in _MAIN_FILES):
            path = folder / name
            for parent in reversed(path.parents):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(_remove, parent)
            if not os.path.lexists(path):
                undo.callback(_remove, path)
            write_atomically(path, files[name])
        undo.pop_all()


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()


def _contents(source: Path) -> dict[str, bytes]:
    paths = (path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file())
    return {path.as_posix(): (source / path).read_bytes() for path in paths if not is_leftover(path)}


def _python_files(word: str) -> dict[str, bytes]:
    files = _contents(_STARTER / "game")
    del files[GAME_FILE]
    game = Template((_STARTER / "python_game.txt").read_text("utf-8"))
    files[GAME_SCRIPT] = game.safe_substitute(name=word, id=secrets.token_hex(5)).encode()
    files[f"test_{word}.py"] = (_STARTER / "python_test.txt").read_bytes()
    return files


def _toml_files(word: str, original: str | None) -> dict[str, bytes]:
    files = _contents(shipped_games()[original].parent if original else _STARTER / "game")
    identity = f'id = "{secrets.token_hex(5)}"  # Identifies the scores and saves. Change it in a copy.'
    files[GAME_FILE] = f"#:schema ./{_SCHEMA_FILE}\n{identity}\n".encode() + files[GAME_FILE]
    files[_SCHEMA_FILE] = schema_text().encode()
    files[f"test_{word}.py"] = (_STARTER / ("copy_test.txt" if original else "game_test.txt")).read_bytes()
    return files
