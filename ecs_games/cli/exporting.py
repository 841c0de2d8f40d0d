"""`export`: write games as one web page."""

import sys
from pathlib import Path

import click

from ecs_games.cli import options, sorts
from ecs_games.cli.outputs import check_outputs
from ecs_games.loading.problems import printable, report
from ecs_games.play.saving import save
from ecs_games.shell.watched_game import WatchedGame


@click.command()
@click.argument("games", nargs=-1, required=True, metavar="GAME...")
@click.option(
    "-o", "--output", type=options.FILE, required=True, metavar="FILE.html", help="The page to write."
)
@options.level
@options.index
@click.option("--studio", is_flag=True, help="Put an editor beside the game.")
@click.option("--runtime", "copy", type=options.FILE, help="Take Pyodide from this folder or archive.")
@options.force
def export(
    games: tuple[str, ...],
    output: Path,
    level: Path | None,
    index: int | None,
    studio: bool,
    copy: Path | None,
    force: bool,
) -> None:
    """Write one web page that plays GAME, on a phone too. Several games get a menu."""
    from ecs_games.frontends.web.export.engine import engine_parts
    from ecs_games.frontends.web.export.games import gather
    from ecs_games.frontends.web.export.page import page_of

    if (level or index) and len(games) > 1:
        raise click.UsageError("--level and --index are for one game; name only that one")
    watched = [WatchedGame(game, level, index) for game in dict.fromkeys(games)]
    if studio and any(each.game.path and each.game.path.suffix.lower() == ".py" for each in watched):
        raise click.UsageError("the studio does not edit Python; give it a game with a game.toml")
    levels = [each for game in watched for each in game.levels]
    check_outputs(
        (output, sorts.PAGE), force=force, reading=[level, copy, *(each.game for each in watched), *levels]
    )
    if problems := [problem for each in watched for problem in each.problems]:
        click.echo(report(problems), err=True)
    gathered = [gather(each, number, level, index) for number, each in enumerate(watched, 1)]
    files = {name: content for _, own in gathered for name, content in own.items()}
    title = "ecs-games studio" if studio else watched[0].game.title if len(watched) == 1 else "ecs-games"
    page = page_of(title, [entry for entry, _ in gathered], files, engine_parts(_runtime(copy)), studio)
    save(output, page)
    click.echo(
        printable(f"Wrote {output}, {len(page) / 1e6:.1f} MB. Open it in a browser, or send it."), err=True
    )


def _runtime(copy: Path | None) -> dict[str, bytes]:
    from ecs_games.frontends.web.export import runtime

    if found := runtime.local(copy) if copy else runtime.cached():
        return found
    total = sum(size for size, _ in runtime.FILES.values())
    label = f"Getting Pyodide {runtime.VERSION}, once"
    with click.progressbar(length=total, label=label, file=sys.stderr) as bar:
        found = runtime.fetched(bar.update)
        bar.update(total)
    return found
