"""Decide which game a level file is for."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.loading.finding import game_file_in, shipped_games
from ecs_games.loading.formats.level_file import Level, is_comment, split_front_matter
from ecs_games.loading.formats.rows import is_words
from ecs_games.loading.game import Game
from ecs_games.loading.levels.lint import lint
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError, Problem, Spot, fault, has_errors, in_order
from ecs_games.loading.text import lines_of, read_text

_FOLDERS_UP = 2
_LINES_TRIED = 300


class _Misfit(NamedTuple):
    """How badly a game fits a file. The fields are compared in order, and the least is the best fit."""

    has_errors: bool
    unknown_characters: int
    unknown_cells: int
    needs_legend: bool
    minus_entities: int


def game_for_level(path: Path, named: str | None = None) -> Game:
    """The game that is named, or else the one whose folder the file is in, or else the one that can read it."""
    if named is not None:
        return load_game(named)
    for folder in path.absolute().parents[:_FOLDERS_UP]:
        if game_file_in(folder):
            return load_game(folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder)
    if not path.exists():
        raise fault(
            Spot(str(path)), "there is no such file; check the name, or to edit a new one add --game pacman"
        )
    text, games = read_text(path), []
    # A game that names a format is the likeliest to claim the suffix, which spares loading the others.
    for game_file in sorted(shipped_games().values(), key=lambda each: "level_format" not in read_text(each)):
        game = load_game(game_file)
        if game.format_of().claims(path.name):
            return game
        games.append(game)
    return _best_reader(games, _first_levels(text), str(path))


def is_guess(game: Game, path: Path) -> bool:
    """Whether a game that was not named may be the wrong one. A user's folder or a suffix leaves no doubt."""
    return game.shipped and not game.format_of().claims(path.name)


def naming_the_guess(problems: list[Problem], game: Game, path: Path) -> list[Problem]:
    """If the game is a guess, the first error says which it is."""
    if not is_guess(game, path):
        return problems
    problems = in_order(problems)
    first = next((each for each in problems if each.severity == "error"), None)
    guess = f" (read as {game.name}; name another game with --game)"
    return [replace(each, message=each.message + guess) if each is first else each for each in problems]


def _first_levels(text: str) -> str:
    """The start of a long collection, which is enough to try each game on."""
    lines = lines_of(text)
    gaps = (at for at in range(_LINES_TRIED, len(lines)) if not lines[at].strip() or lines[at].startswith(";"))
    return "\n".join(lines[: min(next(gaps, len(lines)), _LINES_TRIED + limits.BOARD_SIDE)])


def _best_reader(games: list[Game], text: str, file: str) -> Game:
    """A game that reads the file without error, or else the one that knows the most of its characters."""
    readings, refusals = [], []
    for game in games:
        try:
            readings.append((game, *game.parse_levels(text, file)))
        except LoadError as error:
            refusals.append(error)
    if not readings:
        raise max(refusals, key=lambda error: sum(error.problems == each.problems for each in refusals))
    drawn = _drawn_characters(text, file)
    misfits = {game: _misfit(game, levels[0], problems, drawn) for game, levels, problems in readings}
    fits = {game: misfit for game, misfit in misfits.items() if _is_plausible(misfit, drawn)}
    best = [game for game, misfit in fits.items() if misfit == min(fits.values())]
    if len(best) != 1:
        unclear = "it is not clear which game this is for" + ("" if best else ", as none knows its legend")
        raise fault(Spot(file), f"{unclear}; check the name, and name its game, as in --game pacman")
    return best[0]


def _drawn_characters(text: str, file: str) -> Counter[str]:
    """The characters of the pictures, without the notes and titles round them.

    Every game is judged by these same characters. A format's own count would flatter it, because
    Sokoban's skips lines as notes and reads digits as run lengths.
    """
    lines = (line.strip() for _, line in split_front_matter(lines_of(text), file)[1])
    rows = (line for line in lines if not (is_comment(line) or is_words(line) or line.isdecimal()))
    return Counter(char for row in rows for char in row if not char.isspace())


def _is_plausible(misfit: _Misfit, drawn: Counter[str]) -> bool:
    """A game that finds errors is a fair guess only if it knows two thirds of the characters or cells."""
    knows_most = 3 * misfit.unknown_characters <= len(drawn) or 3 * misfit.unknown_cells <= drawn.total()
    return knows_most or not misfit.has_errors


def _misfit(game: Game, level: Level, problems: list[Problem], drawn: Counter[str]) -> _Misfit:
    blueprint = game.blueprint(level)
    unknown = [count for char, count in drawn.items() if not blueprint.legend.canonical(char)]
    needs_legend = any(each.code == "unknown-legend" for each in problems)
    is_faulty, entities = has_errors(problems), 0
    # Building a world is slow, and most games have been ruled out by now.
    if not is_faulty:
        try:
            is_faulty = has_errors(lint(game.world(level), level, blueprint))
            entities = len(game.world(level, started=False).entities())
        except GameError:
            is_faulty = True
    return _Misfit(is_faulty, len(unknown), sum(unknown), needs_legend, -entities)
