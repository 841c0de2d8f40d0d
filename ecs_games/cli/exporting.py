"""`export`: write games as one web page."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from ecs_games.cli import options, output_types
from ecs_games.cli.outputs import check_outputs
from ecs_games.frontends.web.export import runtime
from ecs_games.frontends.web.export.covers import cover_of, shelf_cover
from ecs_games.frontends.web.export.engine import engine_parts
from ecs_games.frontends.web.export.games import ExportedGame, entries_of
from ecs_games.frontends.web.export.loading_screen import loading_screen
from ecs_games.frontends.web.export.page import page_of
from ecs_games.loading.formats.tiled import tiled
from ecs_games.loading.problems import in_order, printable, report
from ecs_games.play.filesystem import write_file


@click.command(epilog=options.GAME_HELP)
@click.argument("games", nargs=-1, required=True, metavar="GAME...")
@click.option(
    "-o", "--output", type=options.PATH, required=True, metavar="FILE.html", help="The page to write."
)
@options.level
@options.index
@click.option("--title", help="The page's title. By default it is the game's.")
@click.option("--studio", is_flag=True, help="Put a code editor, the manual and the lessons beside the game.")
@click.option("--tools", is_flag=True, help="Give players the inspector and the level editor.")
@click.option(
    "--runtime",
    "pyodide",
    type=options.PATH,
    help="Take Pyodide from this folder or archive, with no download.",
)
@options.force
def export(
    games: tuple[str, ...],
    output: Path,
    level: Path | None,
    index: int | None,
    title: str | None,
    studio: bool,
    tools: bool,
    pyodide: Path | None,
    force: bool,
) -> None:
    """Write a web page that plays GAME.

    The page is one file, and plays on a phone too. Several games get a menu.
    """
    if (level or index) and len(games) > 1:
        raise click.UsageError("--level and --index are for one game; name only that one")
    check_outputs((output, output_types.PAGE), force=force, reading=[level, pyodide])
    exported = [
        ExportedGame(game, number, level, index, output) for number, game in enumerate(dict.fromkeys(games), 1)
    ]
    if studio and level and exported[0].game.format_of(level) is tiled:
        raise click.UsageError("the studio does not edit Tiled maps; put this one among the game's levels")
    if warnings := in_order(warning for each in exported for warning in each.warnings):
        click.echo(report(warnings), err=True)
    page = _page(exported, title, studio, tools, pyodide)
    write_file(output, page)
    wrote = f"Wrote {output}, {len(page) / 1e6:.1f} MB. Open it in a browser, or send it."
    for line in (*_contents(exported), wrote):
        click.echo(printable(line), err=True)


def _page(
    exported: list[ExportedGame], title: str | None, studio: bool, tools: bool, pyodide: Path | None
) -> bytes:
    files = {name: content for each in exported for name, content in each.files.items()}
    covers = [None if studio or each.reads_private_files else cover_of(each.watched) for each in exported]
    entries = entries_of(exported)
    if len(exported) == 1 and not studio:
        title, about = title or exported[0].game.title, exported[0].game.settings.about
    else:
        title, about = title or ("ecs-games studio" if studio else "ecs-games"), ""
        for number, (entry, cover) in enumerate(zip(entries, covers, strict=True), 1):
            if cover:
                entry["cover"], pictures = shelf_cover(cover, f"/covers/{number}")
                files |= pictures
    has_python = studio or any(name.lower().endswith(".py") for name in files)
    return page_of(
        {"title": title, "studio": studio, "tools": tools, "games": entries},
        files,
        engine_parts(_runtime(pyodide), has_python=has_python),
        loading_screen(title, about, [cover for cover in covers if cover]),
        _studio(pyodide) if studio else "",
    )


def _contents(exported: list[ExportedGame]) -> Iterator[str]:
    sources = {path: size for each in exported for path, size in each.sources.items()}
    yours = ", and these files, which whoever has it can read:" if sources else ", and nothing else."
    yield f"The page holds the engine with the shipped games{yours}"
    for path, size in sorted(sources.items()):
        yield f"  {_short(path)}  ({size:,} bytes)"
    if scripts := [_short(path) for each in exported for path in each.scripts_left_out]:
        yield f"Left out, as no part of the game: {', '.join(scripts)}. Name one in `include` to put it in."


def _short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _studio(pyodide: Path | None) -> str:
    # Only a studio needs a Markdown library.
    from ecs_games.frontends.web.export.studio import studio_element

    return studio_element(pyodide and pyodide.parent)


def _runtime(pyodide: Path | None) -> dict[str, bytes]:
    if found := runtime.local(pyodide) if pyodide else runtime.cached():
        return found
    total = sum(size for size, _ in runtime.FILES.values())
    label = f"Getting Pyodide {runtime.VERSION}, once"
    with click.progressbar(length=total, label=label, file=sys.stderr) as bar:
        found = runtime.fetched(bar.update)
        bar.update(total)
    return found
