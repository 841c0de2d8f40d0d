"""Decide which game a level file is for."""

from pathlib import Path

from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.loading.finding import game_file_in, shipped_games
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.levels.lint import lint
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError, Spot, fault, has_errors
from ecs_games.loading.text import lines_of, read_text

_FOLDERS_UP = 2
_LINES_TRIED = 300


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


def _first_levels(text: str) -> str:
    """The start of a long collection, which is enough to try each game on."""
    lines = lines_of(text)
    gaps = (at for at in range(_LINES_TRIED, len(lines)) if not lines[at].strip() or lines[at].startswith(";"))
    return "\n".join(lines[: min(next(gaps, len(lines)), _LINES_TRIED + limits.BOARD_SIDE)])


def _best_reader(games: list[Game], text: str, file: str) -> Game:
    """The game that knows the most characters. In a tie, the one whose first level has the most entities."""
    readings, refusals = [], []
    for game in games:
        try:
            levels, problems = game.parse_levels(text, file)
        except LoadError as error:
            refusals.append(error)
            continue
        if all(each.code != "unknown-legend" for each in problems):
            strange = sum(each.code in ("unknown-character", "stray-title") for each in problems)
            readings.append((strange, game, levels[0], has_errors(problems)))
    if len(refusals) == len(games):
        raise max(refusals, key=lambda error: sum(error.problems == each.problems for each in refusals))
    fewest = min((reading[0] for reading in readings), default=0)
    best = [reading[1:] for reading in readings if reading[0] == fewest]
    scores = [_mismatch(*each) for each in best] if len(best) > 1 else [(False, 0)] * len(best)
    if not best or scores.count(min(scores)) > 1:
        unclear = "it is not clear which game this is for" + ("" if best else ", as none knows its legend")
        raise fault(Spot(file), f"{unclear}; check the name, and name its game, as in --game pacman")
    return best[scores.index(min(scores))][0]


def _mismatch(game: Game, level: Level, has_faults: bool) -> tuple[bool, int]:
    try:
        has_faults = has_faults or has_errors(lint(game.world(level), level, game.blueprint(level)))
        return has_faults, -len(game.world(level, started=False).entities())
    except GameError:
        return True, 0
