"""`generate`: write out a new level."""

import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import click

from ecs_games.cli import options, output_types
from ecs_games.cli.outputs import check_outputs
from ecs_games.loading.generating import generate_level
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import printable
from ecs_games.play.filesystem import write_file


def _size(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    sides = re.fullmatch(r"\s*0*([1-9]\d{0,8})\s*[xX×]\s*0*([1-9]\d{0,8})\s*", text)
    if sides is None:
        raise click.BadParameter("give a width and a height in cells, as in 28x31")
    return int(sides[1]), int(sides[2])


@click.command(epilog=options.GAME_HELP)
@click.argument("game")
@click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same level. By default it is random."
)
@click.option("--size", metavar="WxH", callback=_size, help="The width and height in cells, as in 28x31.")
@click.option(
    "--index", type=options.POSITIVE, help="Make it like the game's Nth level, such as a deeper floor."
)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Save it here instead of printing it.")
@options.force
def generate(
    game: str,
    seed: int | None,
    size: tuple[int, int] | None,
    index: int | None,
    output: Path | None,
    force: bool,
) -> None:
    """Write a random level for GAME.

    The game needs a `generator`, or `start` rules that build its board.
    """
    loaded = load_game(game)
    chosen = random.randrange(10**6) if seed is None else seed
    generated = cache(lambda: generate_level(loaded, chosen, size, index))

    def is_earlier(content: bytes) -> bool:
        """A level from another machine has no checksum here, so it is generated again and compared."""
        # Generating a large level is slow, so a file that is too short is ruled out first.
        may_be_same = seed is not None and content.count(b"\n") >= (size[1] if size else 1)
        return output_types.LEVEL.recognises(content) or (may_be_same and content == generated().encode())

    check_outputs((output, replace(output_types.LEVEL, recognises=is_earlier)), force=force, reading=[loaded])
    text = generated()
    if output:
        write_file(output, text.encode())
        output_types.note_generated(text.encode())
        click.echo(printable(f"{output}: a level for {loaded.name}, from seed {chosen}"))
    else:
        click.echo(text, nl=False)
        if seed is None:
            click.echo(f"; from seed {chosen}", err=True)
