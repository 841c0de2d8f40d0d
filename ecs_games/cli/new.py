"""`new`: write a game to start from."""

import re
from pathlib import Path

import click

from ecs_games.cli import options
from ecs_games.core.errors import unknown
from ecs_games.loading.finding import GAME_FILE, shipped_games
from ecs_games.loading.language.schema import schema_text
from ecs_games.loading.problems import Spot, fault, printable

_STARTER = Path(__file__).parent / "starter"
_SCHEMA_FILE = "game.schema.json"


@click.command()
@click.argument("folder", type=options.FILE, metavar="DIR")
@click.option("--from", "original", metavar="GAME", help="Copy this shipped game.")
def new(folder: Path, original: str | None) -> None:
    """Write a small game, with levels and a test. Nothing is ever overwritten."""
    if original is not None and original not in shipped_games():
        raise fault(Spot(original), unknown("shipped game", original, shipped_games()))
    files = _files(folder.resolve().name, original)
    try:
        for name in files:
            if (folder / name).is_symlink() or (folder / name).exists():
                raise fault(
                    Spot(str(folder / name)), "this file exists, and nothing was written; name a new folder"
                )
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
    except OSError as error:
        remedy = "name a folder that you can write to"
        raise fault(Spot(str(folder)), f"the game cannot be written here: {error.strerror}; {remedy}") from None
    # A shipped game's name would be taken for that game.
    path = f"./{folder}" if str(folder) in shipped_games() else str(folder)
    path = f'"{path}"' if " " in path else path
    click.echo(printable(f"Wrote {len(files)} files. Next:"))
    for command in ("ecs-games play", "pytest"):
        click.echo(printable(f"  {command} {path}"))


def _files(name: str, original: str | None) -> dict[str, bytes]:
    source = shipped_games()[original].parent if original else _STARTER / "game"
    paths = (path for path in sorted(source.rglob("*")) if path.is_file())
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    files[GAME_FILE] = f"#:schema ./{_SCHEMA_FILE}\n".encode() + files[GAME_FILE]
    files[_SCHEMA_FILE] = schema_text().encode()
    word = re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_") or "game"
    files[f"test_{word}.py"] = (_STARTER / ("copy_test.txt" if original else "game_test.txt")).read_bytes()
    return files
