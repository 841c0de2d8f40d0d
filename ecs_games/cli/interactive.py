"""The commands that open a window or take over the terminal."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from ecs_games.cli import options, sorts
from ecs_games.cli.headless import print_result, require_bot, watch
from ecs_games.cli.outputs import check_outputs
from ecs_games.frontends.window import ADD_ARCADE, NoWindowError, has_arcade, open_window
from ecs_games.loading.game import Game
from ecs_games.loading.game_detection import game_for_level
from ecs_games.loading.problems import Spot, fault, printable, report
from ecs_games.play.agents import load_agent
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.replay import open_replay
from ecs_games.shell.console import Console, Page
from ecs_games.shell.pages.title import TitlePage, opening_page
from ecs_games.shell.watched_game import WatchedGame


def show(first_page: Callable[[Console], Page], title: str, in_terminal: bool, tools: bool = True) -> None:
    """Run a console in a window, or in the terminal when that is asked for or no window can open."""
    console = Console()
    console.has_tools = tools
    front_end = _front_end(console, printable(title), in_terminal)
    try:
        console.open(first_page(console))
        front_end()
    except KeyboardInterrupt:
        pass
    finally:
        # A recording is saved as its page closes, so pages are closed on every way out.
        console.abandon()
        for message in console.messages:
            # The terminal may have been closed.
            with suppress(OSError):
                click.echo(printable(message), err=True)
    if console.failed:
        raise click.exceptions.Exit(1)


def show_menu(in_terminal: bool) -> None:
    from ecs_games.shell.pages.main_menu import MainMenu

    show(MainMenu, "ecs-games", in_terminal)


def _front_end(console: Console, title: str, in_terminal: bool) -> Callable[[], None]:
    missing = ""
    if not in_terminal:
        try:
            return open_window(console, title).run
        except NoWindowError as error:
            missing = " ".join(f"no window can open ({error})".split())
    from ecs_games.frontends.terminal.loop import TerminalLoop, is_available

    if not is_available():
        lack = f"{missing}, and this is not a terminal" if missing else "this is not a terminal"
        raise click.ClickException(f"{lack}; `ecs-games run` and `ecs-games check` need neither")
    if missing:
        click.echo(f"Using the terminal, because {missing}.", err=True)
        if not has_arcade():
            # That line is out of sight until the game is over.
            console.notify(f"For a window: {ADD_ARCADE}")
    return TerminalLoop(console).run


def _first_page(console: Console, watched: WatchedGame, **options: Any) -> Page:
    """A terminal goes straight into the game, and so does whoever asks for a certain level, seed or player."""
    is_plain = watched.is_whole and all(each is None or each is False for each in options.values())
    return (TitlePage if is_plain and not console.in_terminal else opening_page)(console, watched, **options)


def launch(game: Game | str | Path, *, terminal: bool = False, tools: bool = True) -> None:
    """Play a game from a program, as `ecs-games play` would, until the player quits.

    Without `tools`, the player has no inspector and no editor.
    """
    watched = WatchedGame(game)
    with suppress(click.exceptions.Exit):
        show(lambda console: _first_page(console, watched), watched.game.title, terminal, tools)


@click.command()
@click.argument("game")
@options.level
@options.endless
@options.index
@click.option("--seed", type=int, help="The seed of the random numbers. By default each game has a new one.")
@options.terminal
@options.record
@options.force
@options.bot
@options.agent
def play(
    game: str,
    level: Path | None,
    endless: bool,
    index: int | None,
    seed: int | None,
    terminal: bool,
    record: Path | None,
    force: bool,
    bot: bool,
    agent: Path | None,
) -> None:
    """Play GAME. Saving any of its files reloads it."""
    if bot and agent:
        raise click.UsageError("give only one of --bot and --agent")
    watched = watch(game, level, index, endless)
    if watched.problems:
        click.echo(report(watched.problems), err=True)
    if bot:
        require_bot(Playthrough(watched.game, watched.levels))
    check_outputs((record, sorts.REPLAY), force=force, reading=[agent, watched.game, *watched.levels])
    player = load_agent(agent) if agent else bot
    show(
        lambda console: _first_page(console, watched, seed=seed, record=record, bot=player),
        watched.game.title,
        terminal,
    )


@click.command()
@click.argument("file", type=options.FILE)
@options.game
@click.option("--verify", is_flag=True, help="Play it with no display, and check that it comes out the same.")
@options.as_json
@options.terminal
def replay(file: Path, game: str | None, verify: bool, as_json: bool, terminal: bool) -> None:
    """Watch a replay, or verify it."""
    from ecs_games.shell.pages.playback import PlaybackPage

    opened = open_replay(file, game)
    if not (verify or as_json):
        show(lambda console: PlaybackPage(console, opened), opened.game.title, terminal)
        return
    playthrough = opened.start()
    difference = opened.difference(playthrough)
    if as_json:
        print_result(playthrough, as_json)
    if difference is not None:
        raise fault(Spot(str(file)), difference)
    if opened.game_changed:
        click.echo(
            printable(f"{file}:1:1: warning: the game file has changed, but this plays the same"), err=True
        )
    if not as_json:
        click.echo(
            printable(
                f"{file}: ok, {playthrough.world.tick} ticks, {playthrough.status}, score {playthrough.score}"
            )
        )


@click.command()
@click.argument("file", type=options.FILE)
@options.game
@options.index
@options.terminal
def edit(file: Path, game: str | None, index: int | None, terminal: bool) -> None:
    """Paint a level file, or start a new one."""
    from ecs_games.shell.editing.editor import EditorPage
    from ecs_games.shell.editing.files.document import Document

    if not file.absolute().parent.is_dir():
        raise fault(
            Spot(str(file)),
            "this file's folder does not exist; make it first, so that your work can be saved",
        )
    document = Document(game_for_level(file, game), file, index or 1)
    show(lambda console: EditorPage(console, document), f"{file.name} - ecs-games", terminal)
