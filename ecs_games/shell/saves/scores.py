"""A top ten for each game and mode."""

import datetime
import hashlib
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ecs_games.core.world import TICKS_PER_SECOND
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.problems import LoadError
from ecs_games.play.filesystem import page_address_of
from ecs_games.play.fingerprints import short_hash
from ecs_games.play.playthrough import Playthrough, level_at
from ecs_games.rules.language.conditions import amount
from ecs_games.rules.rulebook import RuleMemory
from ecs_games.scene.hud.gauges import clock_face
from ecs_games.scene.hud.stopwatch import Stopwatch, seconds_played
from ecs_games.shell.saves.identity import game_key, own_folders
from ecs_games.shell.saves.storage import Data, StoredFile, Warn, data_folder

VERSION = 1
PLACES = 10
FROM = "\n"
"""A key is a table's name, and may go on after this to say which level of that name is meant."""
OWN_FOLDER = "."


class Entry(NamedTuple):
    value: int
    name: str
    date: str


FormattedTable = list[tuple[Entry, str]]
"""Each entry, with its value as it is shown."""


def table_key(play: Playthrough) -> str:
    rank = play.game.blueprint(play.level).settings.rank
    level = play.level if rank.order == "fewest" else level_at(play.levels, play.first)
    return level_table_key(play.game, level, rank.order == "fewest", _is_by_real_time(play))


def level_table_key(game: Game, level: Level, fewest: bool, by_real_time: bool = False) -> str:
    """The key of a level's table, or of the table for games that begin with it."""
    name = level.title or str(level.index)
    if game.shipped and Path(level.file).is_relative_to(game.folder):
        prefix, source = "", ""
    else:
        prefix, source = "own/" if game.shipped else "", FROM + _source_of(game, level, fewest)
    # Real times cannot share a table with numbers of turns, which a file may hold for the same level.
    suffix = "/seconds" if by_real_time else ""
    return f"{game_key(game)}/{prefix}{name}{suffix}{source}"


def _source_of(game: Game, level: Level, fewest: bool) -> str:
    """What tells a level from others with the same title."""
    path = Path(level.file)
    if fewest:
        # A puzzle that is redrawn is another puzzle.
        source = f"{path.name} {hashlib.blake2b(ascii(level.rows).encode(), digest_size=4).hexdigest()}"
    else:
        folder = path.resolve().parent
        folder_name = OWN_FOLDER if not game.shipped and folder in own_folders(game) else folder.name
        source = f"{folder_name}/{path.name} {level.index}"
    if repeats := _inline_repeats(game, fewest).get((level.file, level.text, level.index)):
        source += f" #{repeats + 1}"
    if fewest and level.placed:
        # A map has no rows to show that it has been redrawn.
        return source + FROM + _placing_of(level)
    # Every page that plays a shipped game in its own maze keeps that maze at the same path.
    address = page_address_of(path) if game.shipped and not fewest else ""
    return source + FROM + address if address else source


@lru_cache(maxsize=16)
def _inline_repeats(game: Game, fewest: bool) -> dict[tuple[str, str, int], int]:
    """For each picture in the game file itself, how many before it would otherwise have the same key."""
    try:
        sources = game.level_sources()
    except LoadError:
        return {}
    if sum(not isinstance(each, Path) for each in sources) < 2:
        return {}
    repeats, seen = dict[tuple[str, str, int], int](), Counter[object]()
    for level in game.examine_all(checks=False)[0]:
        key = level.file, level.title, level.rows if fewest else level.index
        repeats.setdefault((level.file, level.text, level.index), seen[key])
        seen[key] += 1
    return repeats


@lru_cache(maxsize=16)
def _placing_of(level: Level) -> str:
    return short_hash([(getattr(each.kind, "name", each.kind), each.cell) for each in level.placed])


def is_by_time(play: Playthrough) -> bool:
    return play.game.blueprint(play.level).settings.rank.of == "time" and "time" not in play.world.variables


def _is_by_real_time(play: Playthrough) -> bool:
    return is_by_time(play) and play.game.settings.clock == "turn"


def result(play: Playthrough) -> int | None:
    """The value to enter in the table, or None unless the game or a ranked level has just ended with one."""
    rank, world = play.game.blueprint(play.level).settings.rank, play.world
    if _is_by_real_time(play):
        value = round(seconds_played(world) * TICKS_PER_SECOND)
    elif is_by_time(play):
        value = world.resource(RuleMemory).clock
    else:
        value = amount(world, rank.of.removeprefix("high_"))
    if rank.order == "fewest":
        return value if world.status == "won" else None
    return value if play.status != "playing" and value > 0 else None


def format_value(play: Playthrough, value: int) -> str:
    if not is_by_time(play):
        return str(value)
    return _format_time(value, play.world.cache.get(Stopwatch).ticks_per_second or TICKS_PER_SECOND)


def _format_time(ticks: int, ticks_per_second: float) -> str:
    hundredths = int(ticks * 100 / ticks_per_second)
    return f"{clock_face(hundredths // 100)}.{hundredths % 100:02}"


def _is_sound(data: Data) -> bool:
    tables = data.get("tables")
    return isinstance(tables, dict) and all(
        isinstance(table, list)
        and all(
            isinstance(row, dict) and [type(row.get(k)) for k in Entry._fields] == [int, str, str]
            for row in table
        )
        for table in tables.values()
    )


class Scores:
    def __init__(self, warn: Warn) -> None:
        self.file = StoredFile(data_folder() / "scores.json", "your scores", VERSION, _is_sound, warn)

    def table(self, key: str) -> list[Entry]:
        return [Entry(row["value"], row["name"], row["date"]) for row in _rows(self.file.data, key)[:PLACES]]

    def enter(self, key: str, value: int, name: str, fewest: bool = False) -> Entry | None:
        """The new entry, if it made the top ten. Of equal ones, the earlier stays ahead."""
        entry = Entry(value, name, datetime.datetime.now().isoformat(timespec="seconds"))
        table, _, level = key.partition(FROM)
        new: Data = {}

        def edit(data: Data) -> None:
            nonlocal new
            new = entry._asdict() | ({"level": level} if level else {})
            add_rows(data, table, [new], fewest)
            dropped = {id(row) for row in _rows(data, key)[PLACES:] if row.get("level", "") == level}
            data["tables"][table] = [row for row in data["tables"][table] if id(row) not in dropped]

        self.file.change(edit)
        return entry if any(row is new for row in _rows(self.file.data, key)) else None

    def rename(self, key: str, entry: Entry, name: str) -> Entry:
        def edit(data: Data) -> None:
            for row in [row for row in _rows(data, key) if entry._asdict().items() <= row.items()][:1]:
                row["name"] = name

        self.file.change(edit)
        return entry._replace(name=name)


def formatted_table(scores: Scores, game: Game, level: Level) -> FormattedTable:
    """The table of a level, or of the games that begin with it, for a menu with no game in play."""
    if not scores.file.data.get("tables"):
        return []
    settings, clock = game.blueprint(level).settings, game.settings.clock
    by_time = settings.rank.of == "time" and "time" not in settings.variables
    table = scores.table(
        level_table_key(game, level, settings.rank.order == "fewest", by_time and clock == "turn")
    )
    rate = TICKS_PER_SECOND if isinstance(clock, str) else clock
    return [(entry, _format_time(entry.value, rate) if by_time else str(entry.value)) for entry in table]


def add_rows(data: Data, table: str, new: list[Data], fewest: bool) -> None:
    rows = data.setdefault("tables", {}).setdefault(table, [])
    rows[:] = sorted([*rows, *new], key=lambda row: row["value"] * (1 if fewest else -1))


def _rows(data: Data, key: str) -> list[Data]:
    """Levels with one title share a stored list. An older row that says less shows for every level it fits."""
    table, _, level = key.partition(FROM)
    rows = data.get("tables", {}).get(table, [])
    return [row for row in rows if not level or row.get("level", level) in (level, level.partition(FROM)[0])]
