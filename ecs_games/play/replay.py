"""Replays: a game's seed, levels and commands, from which it can be played again exactly."""

import base64
import itertools
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.file_types import binary_format
from ecs_games.loading.finding import game_names
from ecs_games.loading.formats.files_beside import FilesBeside
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError, Spot, fault, has_errors
from ecs_games.loading.text import decode, read_bytes
from ecs_games.play.filesystem import write_file
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.scripts import Script, parse_script

FORMAT, VERSION = "ecs-games replay", 1
# Not read from the installed package's metadata, which goes stale in a checkout.
ENGINE_VERSION = "0.3.0"
_MOST_IMAGE_BYTES = limits.REPLAY_BYTES // 4
_FIELD_TYPES = {
    "game": str,
    "installed": bool,
    "fingerprint": str,
    "levels": list,
    "first": int,
    "seed": int,
    "room": list,
    "ticks": int,
    "input": str,
    "digests": dict,
    "digest": str,
}


def save_replay(play: Playthrough, path: Path, unfinished_tick: bool = False) -> None:
    """With `unfinished_tick`, the replay runs on into the tick in which a system raised."""
    by_file = itertools.groupby(play.levels, lambda level: (level.file, level.text))
    held_files: dict[bytes, int] = {}
    data = {
        "format": FORMAT,
        "version": VERSION,
        "engine": ENGINE_VERSION,
        "game": play.game.name,
        "installed": play.game.shipped or play.game.offered,
        "fingerprint": play.game.fingerprint,
        "seed": play.seed,
        "first": play.first,
        "room": list(play.room),
        "ticks": play.world.tick + unfinished_tick,
        "input": " ".join(f"{tick}:{command}" for tick, commands in play.inputs for command in commands),
        "digest": "" if unfinished_tick else play.world.digest(),
        "digests": {str(tick): digest for tick, digest in (play.digests or {}).items()},
        "levels": [_level_file_entry(list(levels), held_files) for _, levels in by_file],
    }
    if held_files:
        data["files"] = [base64.b64encode(each).decode() for each in held_files]
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    write_file(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def can_be_replayed(play: Playthrough) -> bool:
    """Whether its commands lead here from its first level. They may not in a game that changed on the way."""
    script = dict(play.inputs)
    again = Playthrough(play.game, play.levels, seed=play.seed, first=play.first, room=play.room)
    while again.world.tick < play.world.tick and again.status == "playing":
        again.step(*script.get(again.world.tick, ()))
    if again.between_levels and not play.between_levels:
        again.next_level()
    return again.world.digest() == play.world.digest()


def _level_file_entry(levels: list[Level], held_files: dict[bytes, int]) -> dict[str, Any]:
    """One level file as a replay stores it. A map's tilesets are added to `held_files`, each with a number."""
    first, beside = levels[0], {}
    # Smallest first. Images do not affect play, so those that do not fit are left out.
    for name, content in sorted(first.beside.held.items(), key=lambda each: len(each[1])):
        fits = len(content) + sum(map(len, held_files)) <= _MOST_IMAGE_BYTES
        if fits or content in held_files or binary_format(content) is None:
            beside[name] = held_files.setdefault(content, len(held_files))
    entry = {"file": PurePath(first.file).name, "play": [level.index for level in levels], "text": first.text}
    return entry | ({"beside": beside} if beside else {})


@dataclass(frozen=True)
class Replay:
    game: Game
    levels: list[Level]
    script: Script
    ticks: int
    seed: int
    first: int
    room: tuple[int, int]
    digest: str = ""
    """The digest after the last tick, or empty if that tick was never finished."""
    digests: Mapping[str, str] = field(default_factory=dict)
    """The digests on the way, by tick."""
    game_changed: bool = False
    engine_changed: bool = False

    def start(self) -> Playthrough:
        return Playthrough(self.game, self.levels, seed=self.seed, first=self.first, room=self.room, alone=True)

    def step(self, play: Playthrough) -> bool:
        """Play the next tick. False when there is none."""
        if play.world.tick >= self.ticks or play.status != "playing":
            return False
        play.step(*self.script.get(play.world.tick, ()))
        return True

    def difference(self, play: Playthrough) -> str | None:
        """Play it to the end, and say where it first differs from what was recorded."""
        agreed = 0
        while self.step(play):
            tick = play.world.tick
            if str(tick) in self.digests:
                if self.digests[str(tick)] != play.world.digest():
                    return self._differs(agreed, tick)
                agreed = tick
        # It may have been saved just before the next level was laid out, or just after.
        if play.between_levels and self.digest != play.world.digest():
            play.next_level()
        if play.world.tick < self.ticks or self.digest not in ("", play.world.digest()):
            return self._differs(agreed, self.ticks)
        return None

    def _differs(self, agreed: int, tick: int) -> str:
        why = "look for a system that uses `random`, the time, or state of its own"
        if self.game_changed:
            why = "the game file has changed since it was recorded, so use the version of that time"
        if self.engine_changed:
            why += "; it is from another version, so a corrected fault in the engine may be the cause"
        return f"the replay first differs between ticks {agreed} and {tick}; {why}"


def open_replay(path: Path, game: Game | str | Path | None = None) -> Replay:
    """A replay is only data. It can name an installed game, and any other must be given."""
    spot = Spot(str(path))
    data = _read(path, spot)
    if game is None and not (data["installed"] and data["game"] in game_names()):
        raise fault(
            spot, f"this is a replay of {quoted(data['game'])}, which is not installed; add --game FOLDER"
        )
    loaded = load_game(game or data["game"], installed_only=game is None)
    levels: list[Level] = []
    for entry, beside in zip(data["levels"], _held_files(data, spot), strict=True):
        levels += _levels_in(entry, beside, loaded, path)
    actions = list({action: None for level in levels for action in loaded.blueprint(level).bindings})
    try:
        script = parse_script(data["input"], actions)
    except ValueError as error:
        raise fault(spot, f"this replay's input does not fit the game: {error}") from None
    return Replay(
        loaded,
        levels,
        script,
        ticks=data["ticks"],
        seed=data["seed"],
        first=data["first"],
        room=tuple(data["room"]),
        digest=data["digest"],
        digests=data["digests"],
        game_changed=data["fingerprint"] != loaded.fingerprint,
        engine_changed=data.get("engine") != ENGINE_VERSION,
    )


def _levels_in(entry: dict[str, Any], beside: FilesBeside, game: Game, path: Path) -> list[Level]:
    # A game with no levels has a blank one in its own file, which a generator may fill. The reader tells
    # that from an empty level file by its first line.
    is_blank = not entry["text"] and PurePath(entry["file"]).suffix.lower() in ("", ".toml", ".py")
    name, first_line = f"{path} ({entry['file']})", 2 if is_blank else 1
    found, problems = game.parse_levels(entry["text"], name, first_line, beside=beside)
    if has_errors(problems):
        raise LoadError(problems)
    if not all(1 <= index <= len(found) for index in entry["play"]):
        raise fault(Spot(str(path)), "this replay names a level that it does not hold; record it again")
    return [found[index - 1] for index in entry["play"]]


def _held_files(data: dict[str, Any], spot: Spot) -> list[FilesBeside]:
    """A replay's levels read nothing from the disk."""
    try:
        files = [base64.b64decode(each, validate=True) for each in data.get("files", ())]
        named = (source.get("beside", {}) for source in data["levels"])
        return [
            FilesBeside(None, held={name: files[number] for name, number in each.items()}) for each in named
        ]
    except (ValueError, TypeError, LookupError, AttributeError):
        raise fault(spot, 'this replay is damaged: its "files" is missing or wrong; record it again') from None


def _read(path: Path, spot: Spot) -> dict[str, Any]:
    try:
        data = json.loads(decode(read_bytes(path, limits.REPLAY_BYTES), str(path)).text)
    except json.JSONDecodeError as error:
        message = f"this is not a whole replay: {error.msg}; record one with --record FILE"
        raise fault(Spot(str(path), error.lineno, error.colno), message) from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT or type(data.get("version")) is not int:
        raise fault(spot, "this is not a replay; record one with --record FILE")
    if data["version"] > VERSION:
        raise fault(
            spot, f"this replay has format {data['version']}, from a newer ecs-games; upgrade to open it"
        )
    wrong = [key for key, wanted in _FIELD_TYPES.items() if type(data.get(key)) is not wanted]
    wrong = wrong or [key for key, fine in _in_range(data).items() if not fine]
    if wrong:
        raise fault(spot, f'this replay is damaged: its "{wrong[0]}" is missing or wrong; record it again')
    if data["ticks"] > limits.REPLAY_TICKS:
        raise fault(
            spot, f"this replay is over the limit of {limits.REPLAY_TICKS:,} ticks; record a shorter one"
        )
    return data


def _in_range(data: dict[str, Any]) -> dict[str, bool]:
    room = data["room"]
    is_size = len(room) == 2 and all(type(side) is int and side > 0 for side in room)
    return {
        "levels": 0 < len(data["levels"]) <= limits.LEVELS and all(map(_is_level_file_entry, data["levels"])),
        "first": 0 < data["first"] < 10**9,
        "ticks": data["ticks"] >= 0,
        "room": is_size and limits.board_fits(*room),
    }


def _is_level_file_entry(entry: object) -> bool:
    match entry:
        case {"file": str(), "text": str(), "play": [_, *_] as indices}:
            return all(type(index) is int for index in indices)
    return False
