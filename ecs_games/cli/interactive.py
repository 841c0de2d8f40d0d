"""The commands that open a window or take over the terminal."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from ecs_games.cli import options, output_types
from ecs_games.cli.opening import level_file, open_game
from ecs_games.cli.outputs import check_outputs
from ecs_games.frontends.window import ADD_ARCADE, NoWindowError, has_arcade, open_window
from ecs_games.loading.game import Game
from ecs_games.loading.game_detection import game_for_level, is_guess, naming_the_guess
from ecs_games.loading.problems import LoadError, Spot, fault, printable
from ecs_games.play.agents import load_agent
from ecs_games.play.replay import open_replay
from ecs_games.play.summary import summary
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
    no_window = ""
    if not in_terminal:
        try:
            return open_window(console, title).run
        except NoWindowError as error:
            no_window = " ".join(f"no window can open ({error})".split())
    from ecs_games.frontends.terminal.loop import TerminalLoop, is_available

    if not is_available():
        lack = f"{no_window}, and this is not a terminal" if no_window else "this is not a terminal"
        raise click.ClickException(f"{lack}; `ecs-games run` and `ecs-games check` need neither")
    if no_window:
        click.echo(f"Using the terminal, because {no_window}.", err=True)
        if not has_arcade():
            # The game hides the line above until it ends.
            console.notify(f"For a window: {ADD_ARCADE}")
    return TerminalLoop(console).run


def _first_page(console: Console, watched: WatchedGame, **options: Any) -> Page:
    """The title screen, unless this is a terminal or the player asked for a level, seed, bot or recording."""
    has_options = any(each is not None and each is not False for each in options.values())
    if has_options or console.in_terminal or not watched.is_whole:
        return opening_page(console, watched, **options)
    return TitlePage(console, watched)


def launch(game: Game | str | Path, *, terminal: bool = False, tools: bool = True) -> None:
    """Play a game from a program, as `ecs-games play` would, until the player quits.

    Without `tools`, the player has no inspector and no editor.
    """
    watched = WatchedGame(game)
    with suppress(click.exceptions.Exit):
        show(lambda console: _first_page(console, watched), watched.game.title, terminal, tools)


@click.command(cls=options.GameCommand, epilog=options.GAME_HELP)
@click.argument("game")
@options.level
@options.endless
@options.index
@click.option("--seed", type=int, metavar="N", help="The seed of the random numbers. By default it is random.")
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
    """Play GAME in a window or a terminal.

    The game reloads whenever you save one of its files.
    """
    if bot and agent:
        raise click.UsageError("give only one of --bot and --agent")
    watched = open_game(game, level_file(game, level, endless), index, needs_bot=bot)
    check_outputs((record, output_types.REPLAY), force=force, reading=[agent, watched.game, *watched.levels])
    player = load_agent(agent) if agent else bot
    show(
        lambda console: _first_page(console, watched, seed=seed, record=record, bot=player),
        watched.game.title,
        terminal,
    )


@click.command()
@click.argument("file", type=options.PATH)
@options.game
@click.option("--verify", is_flag=True, help="Play it with no display, and check that it comes out the same.")
@options.as_json
@options.terminal
def replay(file: Path, game: str | None, verify: bool, as_json: bool, terminal: bool) -> None:
    """Watch a replay, or verify it.

    `play` and `run` save one with --record. A replay of your own game needs --game.
    """
    from ecs_games.shell.pages.playback import PlaybackPage

    opened = open_replay(file, game)
    if not (verify or as_json):
        show(lambda console: PlaybackPage(console, opened), opened.game.title, terminal)
        return
    playthrough = opened.start()
    difference = opened.difference(playthrough)
    if as_json:
        click.echo(json.dumps(summary(playthrough)))
    if difference is not None:
        raise fault(Spot(str(file)), difference)
    if opened.game_changed:
        warning = "the game file has changed, but this plays the same"
        click.echo(printable(f"{file}:1:1: warning: {warning}"), err=True)
    if not as_json:
        outcome = f"{playthrough.world.tick} ticks, {playthrough.status}, score {playthrough.score}"
        click.echo(printable(f"{file}: ok, {outcome}"))


@click.command()
@click.argument("file", type=options.PATH)
@options.game
@click.option("--index", type=options.POSITIVE, default=1, help="Open the Nth level of the file.")
@options.terminal
def edit(file: Path, game: str | None, index: int, terminal: bool) -> None:
    """Paint a level file, or start a new one."""
    from ecs_games.shell.editing.editor import EditorPage
    from ecs_games.shell.editing.files.document import Document

    if not file.absolute().parent.is_dir():
        remedy = "make it first, so that your work can be saved"
        raise fault(Spot(str(file)), f"this file's folder does not exist; {remedy}")
    chosen = game_for_level(file, game)
    try:
        document = Document(chosen, file, index)
    except LoadError as error:
        raise LoadError(error.problems if game else naming_the_guess(error.problems, chosen, file)) from None

    def first_page(console: Console) -> Page:
        if game is None and is_guess(chosen, file):
            console.notify(f"Read as {chosen.title}. For another game, add --game", 5.0)
        return EditorPage(console, document)

    show(first_page, f"{file.name} - ecs-games", terminal)
