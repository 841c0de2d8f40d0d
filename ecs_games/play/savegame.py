"""Save a playthrough as text, and load it again.

A save holds the whole state, so it loads as quickly after an hour of play as after a minute. It also holds the
commands, which are played again where the state is not plain data or does not fit the game as it now is.
"""

import base64
import json
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass, replace
from typing import Any

from ecs_games.components import Kind
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import is_built_in
from ecs_games.core import limits
from ecs_games.core.errors import GameError
from ecs_games.core.state.snapshot import Snapshot
from ecs_games.core.world import World
from ecs_games.loading.formats.declare import SCENERY
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.play.fingerprints import Fingerprints, is_cosmetic
from ecs_games.play.journey import Arrival, Journey
from ecs_games.play.plain_data import NotPlainError, Reader, Writer
from ecs_games.play.playthrough import Playthrough, level_at, tuning_stage

Save = dict[str, Any]
"""A save, unpacked. `edition` holds the game's fingerprints, and a quick save has no `digest`.

A save from version 0.2.0 has no `edition`, `arrival`, `level` or `blueprints`.
"""

_MOST_UNPACKED = 200_000_000
_MOST_PACKED = limits.FILE_BYTES * 3 // 4
"""This leaves room for the rest of the file that the save is stored in."""


class SaveWriter:
    def __init__(self, game: Game, levels: list[Level]) -> None:
        self.fingerprints = Fingerprints(game, levels)
        self._level_start: tuple[Journey | None, Any] = None, None
        """The `state` of the last quick save, which holds for as long as its Journey does."""

    @property
    def can_be_quick(self) -> bool:
        """A game's own Python might not play the same commands the same way twice."""
        return not self.fingerprints.has_python

    def write(self, play: Playthrough, quick: bool = False) -> str:
        """A `quick` save fits between two frames, as it holds only the level's start and the commands since."""
        quick = quick and self.can_be_quick
        level_numbers = (play.number, *play.journey.remembered)
        save: Save = {
            "seed": play.seed,
            "first": play.first,
            "room": play.room,
            "number": play.number,
            "tick": play.world.tick,
            "inputs": play.inputs,
            "digest": None if quick else play.world.digest(),
            "arrival": play.journey.arrival,
            "level": (play.level.stem, play.level.index),
            "blueprints": _blueprints_in_use(play),
            "edition": {
                "text": self.fingerprints.text,
                "python": self.fingerprints.python,
                "levels": {number: self.fingerprints.of_level(number) for number in level_numbers},
            },
        }
        if quick:
            if self._level_start[0] is not play.journey:
                self._level_start = play.journey, _write_snapshots(play, save, with_present=False)
            save["state"] = self._level_start[1]
        else:
            save["state"] = _write_snapshots(play, save, with_present=True)
        text = json.dumps(save, separators=(",", ":")).encode()
        packed = base64.b64encode(zlib.compress(text)).decode()
        if len(text) > _MOST_UNPACKED or len(packed) > _MOST_PACKED:
            raise GameError("it is too large")
        return packed


def _write_snapshots(play: Playthrough, save: Save, with_present: bool) -> dict[str, Any] | None:
    """The present, the level's entry and the remembered levels. None if they hold more than plain data."""
    writer, journey = Writer(definitions(play, save)), play.journey
    try:
        snapshots = [
            play.world.snapshot() if with_present else None,
            journey.entry,
            *journey.remembered.values(),
        ]
        written = [writer.write_unchanging(each) for each in snapshots]
    except (NotPlainError, GameError, RecursionError, AttributeError):
        return None
    return {"snapshots": written, "left": list(journey.remembered), "table": writer.table}


def unpack(packed: str) -> Save:
    """Raises a GameError unless the save has at least what it takes to begin its level again."""
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.b64decode(packed, validate=True), _MOST_UNPACKED)
        save: Save = json.loads(text) if unpacker.eof else {}
        save["room"] = width, height = tuple(save["room"])
        save["inputs"] = [(tick, tuple(commands)) for tick, commands in save["inputs"]]
        numbers = [width, height, *(save[key] for key in ("seed", "first", "number", "tick"))]
        if "arrival" in save:
            tick, variables, held, with_players = save["arrival"]
            save["arrival"] = Arrival(tick, variables, tuple(held), with_players)
            numbers += [tick, *variables.values()]
        if (
            all(type(each) is int for each in numbers)
            and min(width, height, save["first"], save["number"]) > 0
            and limits.board_fits(width, height)
        ):
            return save
    raise GameError("it is damaged")


def load_save(packed: str, game: Game, levels: list[Level], text_fingerprint: str = "") -> Playthrough:
    """The playthrough exactly as it was, or else a GameError.

    `text_fingerprint` is the `Fingerprints.text` which version 0.2.0 stored beside a save.
    """
    save = unpack(packed)
    # A save can be wrong in any way, and a game's own Python can raise anything as it is played again.
    with suppress(Exception):
        if "edition" in save:
            loaders = _loaders(save, game, levels)
        else:
            loaders = _loaders_for_version_0_2(save, game, levels, text_fingerprint)
        for load in loaders:
            with suppress(Exception):
                play = load(save, new_playthrough(save, game, levels))
                if play.world.tick == save["tick"] and save["digest"] in (None, play.world.digest()):
                    play.inputs = save["inputs"]
                    play.set_state("preview")
                    return play
    raise GameError("the game has changed since it was saved")


_Loader = Callable[[Save, Playthrough], Playthrough]


def _loaders(save: Save, game: Game, levels: list[Level]) -> list[_Loader]:
    """The ways to load it that can be trusted, best first. Only a replay proves that it fits a changed game."""
    then, now = save["edition"], Fingerprints(game, levels)
    changed = {
        part
        for number, parts in then["levels"].items()
        for part, fingerprint in parts.items()
        if now.of_level(int(number))[part] != fingerprint
    }
    if game.path and then["text"] == now.text:
        # Another version of the engine may describe the same rules in another way.
        changed.discard("rules")
    has_new_play, has_new_python = bool(changed - {"art"}), then["python"] != now.python
    restore = _restore_with_new_art if "art" in changed else _restore
    if save["digest"] is None:
        # A quick save has no digest with which to prove that it still fits.
        return [] if has_new_play or has_new_python else [restore]
    if has_new_play:
        # A later release may reword a shipped game.
        return [_replay] if game.shipped else []
    if has_new_python:
        return [_replay]
    # A replay also renews the looks that rules have given, which `refresh_art` cannot.
    return [_replay, restore] if changed else [restore, _replay]


def _loaders_for_version_0_2(save: Save, game: Game, levels: list[Level], text: str) -> list[_Loader]:
    """Such a save does not say what was carried into its level, so after the first a replay is better."""
    # Its fingerprint does not cover tilesets.
    is_same = text == Fingerprints(game, levels).text and not any(level.placed for level in levels)
    if is_same and save["number"] == save["first"]:
        return [_restore, _replay]
    return [_replay, _restore] if is_same or game.shipped else [_replay]


def new_playthrough(save: Save, game: Game, levels: list[Level], first: int | None = None) -> Playthrough:
    return Playthrough(game, levels, seed=save["seed"], first=first or save["first"], room=save["room"])


def _restore(save: Save, play: Playthrough) -> Playthrough:
    now, journey = read_snapshots(save, definitions(play, save))
    start = now or journey.entry
    if start is None:
        return _replay(save, play)
    play.restore_saved(save["number"], start, journey)
    return _play_on(save, play)


def _restore_with_new_art(save: Save, play: Playthrough) -> Playthrough:
    journey = _restore(save, play).journey
    refresh_art(play.world)

    def refreshed(snapshot: Snapshot) -> Snapshot:
        world = world_of(play, snapshot)
        refresh_art(world)
        return world.snapshot()

    remembered = {number: refreshed(snapshot) for number, snapshot in journey.remembered.items()}
    play.journey = replace(journey, remembered=remembered, entry=journey.entry and refreshed(journey.entry))
    return play


def _replay(save: Save, play: Playthrough) -> Playthrough:
    arrival = save.get("arrival")
    if arrival and not (arrival.with_players or (play.is_one_world and arrival.tick)):
        # This level depends on earlier ones only through its arrival, so they are skipped and may have changed.
        play.number = save["number"]
        play.begin_level(arrival)
    return _play_on(save, play)


def _play_on(save: Save, play: Playthrough) -> Playthrough:
    for _ in replay_ticks(save, play):
        pass
    if play.between_levels and play.world.digest() != save["digest"]:
        play.next_level()
    return play


def replay_ticks(save: Save, play: Playthrough) -> Iterator[None]:
    """Play the save's commands, and yield after each tick."""
    script = dict(save["inputs"])
    while play.world.tick < min(save["tick"], limits.REPLAY_TICKS) and play.status == "playing":
        play.step(*script.get(play.world.tick, ()))
        yield


def read_snapshots(save: Save, named: Mapping[str, object]) -> tuple[Snapshot | None, Journey]:
    """The snapshot of the present, which a quick save lacks, and the journey."""
    state = save["state"]
    now, entry, *remembered = map(Reader(named, state["table"]).read, state["snapshots"])
    arrival = save.get("arrival")
    if arrival is None and (entry or save["number"] != save["first"]):
        # A save from version 0.2.0 has none, so it is estimated from its earliest snapshot.
        earliest = entry or now
        arrival = Arrival(earliest.tick, dict(earliest.variables), with_players=entry is not None)
    return now, Journey(dict(zip(state["left"], remembered, strict=True)), entry, arrival or Arrival())


def world_of(play: Playthrough, snapshot: Snapshot) -> World:
    world = play.world.clone()
    world.restore(snapshot)
    return world


def refresh_art(world: World) -> None:
    """Give each entity the looks that its kind now has."""
    for entity, kind in list(world.query(Kind)):
        for component in filter(is_cosmetic, kind.components):
            if component.__dataclass_params__.frozen:  # type: ignore[attr-defined]
                world.add(entity, component)


def _blueprints_in_use(play: Playthrough) -> list[tuple[int, int]]:
    """A level's number and tuning stage for each blueprint, beginning with the present level's."""
    numbers = (play.number, *play.journey.remembered)
    pairs = [(number, tuning_stage(play.game, number)) for number in numbers]
    # A player may have come from any level, and brings that level's kinds with it.
    return _distinct(play, pairs + (_every_blueprint(play, play.number) if play.is_one_world else []))


def _every_blueprint(play: Playthrough, number: int) -> list[tuple[int, int]]:
    numbers = range(1, min(number, limits.LEVELS) + len(play.levels) + 1)
    return _distinct(play, [(each, stage) for each in numbers for stage in (each, 1)])


def _distinct(play: Playthrough, pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    firsts: dict[int, tuple[int, int]] = {}
    for number, stage in pairs:
        blueprint = play.game.blueprint(level_at(play.levels, number), stage)
        firsts.setdefault(id(blueprint), (number, stage))
    return list(firsts.values())


def definitions(play: Playthrough, save: Save) -> dict[str, object]:
    """The game's kinds, rules, resources and classes, by the names under which a save refers to them."""
    found = dict[str, object](scenery=SCENERY)
    pairs = save.get("blueprints") or _every_blueprint(play, save["number"])
    # Of two names for one thing, the writer uses the later.
    for at, (number, stage) in reversed(list(enumerate(pairs))):
        blueprint = play.game.blueprint(level_at(play.levels, number), stage)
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
