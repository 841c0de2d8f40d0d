"""A playthrough put by, to be taken up again.

Its state is kept whole, so continuing takes no longer after an hour than after a minute. Where a game's Python
keeps something that is not plain data, or another version laid the state out differently, it is played again
from its commands instead.
"""

import base64
import hashlib
import json
import sys
import zlib
from dataclasses import is_dataclass
from functools import partial
from typing import Any

from ecs_games.components.declare import declaration_of
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.pack import is_built_in
from ecs_games.loading.formats.declare import SCENERY
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.text import lines_of
from ecs_games.play.journey import Journey
from ecs_games.play.plain_data import NotPlainError, Reader, Writer
from ecs_games.play.playthrough import Moment, Playthrough

_MOST_UNPACKED, _MOST_PACKED = 200_000_000, limits.FILE_BYTES * 3 // 4
_MISFITS = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error)


def edition(game: Game, levels: list[Level]) -> str:
    """Changes when the game or any of its levels does."""
    texts = [lines_of(text) for text in dict.fromkeys(level.text for level in levels)]
    names = [(level.stem, level.index) for level in levels]
    return hashlib.blake2b(ascii((game.fingerprint, names, texts)).encode(), digest_size=8).hexdigest()


def save_state(play: Playthrough) -> str:
    data: dict[str, Any] = {
        "seed": play.seed,
        "first": play.first,
        "room": play.room,
        "number": play.number,
        "tick": play.world.tick,
        "inputs": play.inputs,
        "digest": play.world.digest(),
    }
    writer, journey = Writer(_fixtures(play, play.number)), play.journey
    try:
        snapshots = [play.world.snapshot(), journey.entry, *journey.left.values()]
        written = [writer.write_apart(each) for each in snapshots]
        data["state"] = {"snapshots": written, "left": list(journey.left), "table": writer.table}
    except (NotPlainError, GameError, RecursionError, AttributeError):
        data["state"] = None
    text = json.dumps(data, separators=(",", ":")).encode()
    packed = base64.b64encode(zlib.compress(text)).decode()
    if len(text) > _MOST_UNPACKED or len(packed) > _MOST_PACKED:
        raise GameError("it is too large")
    return packed


def load_state(packed: str, game: Game, levels: list[Level]) -> Playthrough:
    """The playthrough exactly as it was, or else a GameError."""
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.b64decode(packed, validate=True), _MOST_UNPACKED)
        data = json.loads(text) if unpacker.eof else {}
        width, height = data["room"]
        if not (limits.board_fits(width, height) and data["tick"] <= limits.REPLAY_TICKS):
            raise ValueError("over a limit")
        begin = partial(Playthrough, game, levels, seed=data["seed"], first=data["first"], room=(width, height))
        inputs = [(tick, tuple(commands)) for tick, commands in data["inputs"]]
        if not _restore(play := begin(), data):
            _play_again(play := begin(), dict(inputs), data)
        play.inputs, is_same = inputs, play.world.digest() == data["digest"]
    except _MISFITS:
        raise GameError("it is damaged") from None
    if not is_same:
        raise GameError("it does not come out as it was left")
    play.set_state("preview")
    return play


def _restore(play: Playthrough, data: dict[str, Any]) -> bool:
    """Whether the state was there, and has come back as it was."""
    try:
        state = data["state"]
        reader = Reader(_fixtures(play, data["number"]), state["table"])
        now, entry, *left = map(reader.read, state["snapshots"])
        journey = Journey(dict(zip(state["left"], left, strict=True)), entry)
        play.restore(Moment(data["tick"], data["number"], 0, now, journey))
        return bool(play.world.digest() == data["digest"])
    except _MISFITS:
        return False


def _play_again(play: Playthrough, script: dict[int, tuple[str, ...]], data: dict[str, Any]) -> None:
    while play.world.tick < data["tick"] and play.status == "playing":
        play.step(*script.get(play.world.tick, ()))
    if play.between_levels and play.world.digest() != data["digest"]:
        play.next_level()


def _fixtures(play: Playthrough, number: int) -> dict[str, object]:
    """What loading makes, by names that the next loading will give too.

    A player may have come from any level, and brings that level's kinds with it.
    """
    levels, found = play.levels, dict[str, object](scenery=SCENERY)
    numbers = range(1, min(number, limits.LEVELS) + len(levels) + 1)
    pairs = [(levels[(n - 1) % len(levels)], stage) for n in numbers for stage in (n, 1)]
    blueprints = {id(each): each for each in (play.game.blueprint(*pair) for pair in pairs)}
    for at, blueprint in enumerate(blueprints.values()):
        found |= {f"{at} kind {name}": kind for name, kind in blueprint.kinds.items()}
        for char, stacks in blueprint.legend.entries.items():
            kinds = (kind for stack in stacks for kind in stack)
            found |= {f"{at} legend {char} {n}": kind for n, kind in enumerate(kinds)}
        found |= {f"{at} resource {type(each).__name__}": each for each in blueprint.resources}
        classes = (*blueprint.component_types.values(), *blueprint.pack.resources.values())
        own = [each for each in classes if not is_built_in(each)]
        found |= {f"{at} class {name}": each for each in own for name, each in _classes_beside(each).items()}
    return found


def _classes_beside(cls: type) -> dict[str, type]:
    """A game's own class, and the plain dataclasses in its file, which its fields and events may be of."""
    members = vars(sys.modules[cls.__module__]).values() if cls.__module__ in sys.modules else ()
    plain = (each for each in members if isinstance(each, type) and is_dataclass(each))
    helpers = (each for each in plain if each.__module__ == cls.__module__ and not declaration_of(each))
    return {each.__name__: each for each in (*helpers, cls)}
