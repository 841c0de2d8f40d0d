"""Replays: a game's seed, levels and commands, from which it can be played again exactly."""

import base64
import itertools
import json
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.file_types import binary_format
from ecs_games.loading.finding import game_names
from ecs_games.loading.formats.beside import Beside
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
_SHAPE = {"game": str, "installed": bool, "fingerprint": str, "levels": list, "first": int}
_SHAPE |= {"seed": int, "room": list, "ticks": int, "input": str, "digests": dict, "digest": str}


def save_replay(play: Playthrough, path: Path, unfinished_tick: bool = False) -> None:
    """With `unfinished_tick`, the replay runs on into the tick in which a system raised."""
    files = [
        list(levels) for _, levels in itertools.groupby(play.levels, lambda level: (level.file, level.text))
    ]
    stored: dict[bytes, int] = {}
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
        "levels": [
            {
                "file": PurePath(same[0].file).name,
                "play": [level.index for level in same],
                "text": same[0].text,
            }
            | _beside(same[0], stored)
            for same in files
        ],
    }
    data |= {"files": [base64.b64encode(each).decode() for each in stored]} if stored else {}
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


def _beside(level: Level, stored: dict[bytes, int]) -> dict[str, dict[str, int]]:
    """A map's tilesets go with it, each once. Large files come last, and an image can be done without."""
    numbers = {}
    for name, content in sorted(level.beside.held.items(), key=lambda each: len(each[1])):
        is_image = binary_format(content) is not None
        if content in stored or not is_image or len(content) + sum(map(len, stored)) <= _MOST_IMAGE_BYTES:
            numbers[name] = stored.setdefault(content, len(stored))
    return {"beside": numbers} if numbers else {}


@dataclass(frozen=True)
class Replay:
    file: str
    game: Game
    levels: list[Level]
    script: Script
    data: dict[str, Any]

    @property
    def ticks(self) -> int:
        return int(self.data["ticks"])

    @property
    def game_changed(self) -> bool:
        return bool(self.data["fingerprint"] != self.game.fingerprint)

    def start(self) -> Playthrough:
        width, height = self.data["room"]
        return Playthrough(
            self.game,
            self.levels,
            seed=self.data["seed"],
            first=self.data["first"],
            room=(width, height),
            alone=True,
        )

    def step(self, play: Playthrough) -> bool:
        """Play the next tick. False when there is none."""
        if play.world.tick >= self.ticks or play.status != "playing":
            return False
        play.step(*self.script.get(play.world.tick, ()))
        return True

    def difference(self, play: Playthrough) -> str | None:
        """Play it to the end, and say where it first differs from what was recorded."""
        agreed = 0
        digests = self.data["digests"]
        while self.step(play):
            tick = play.world.tick
            if str(tick) in digests and digests[str(tick)] != play.world.digest():
                return self._differs(agreed, tick)
            agreed = tick if str(tick) in digests else agreed
        # It may have been saved just before the next level was laid out, or just after.
        if play.between_levels and self.data["digest"] != play.world.digest():
            play.next_level()
        if play.world.tick < self.ticks or self.data["digest"] not in ("", play.world.digest()):
            return self._differs(agreed, self.ticks)
        return None

    def _differs(self, agreed: int, tick: int) -> str:
        why = "look for a system that uses `random`, the time, or state of its own"
        if self.game_changed:
            why = "the game file has changed since it was recorded, so use the version of that time"
        if self.data.get("engine") != ENGINE_VERSION:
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
    for source, beside in zip(data["levels"], _held_files(data, spot), strict=True):
        found, problems = loaded.parse_levels(source["text"], f"{path} ({source['file']})", beside=beside)
        if has_errors(problems):
            raise LoadError(problems)
        if not all(1 <= index <= len(found) for index in source["play"]):
            raise fault(spot, "this replay names a level that it does not hold; record it again")
        levels += [found[index - 1] for index in source["play"]]
    actions = list({action: None for level in levels for action in loaded.blueprint(level).bindings})
    try:
        return Replay(str(path), loaded, levels, parse_script(data["input"], actions), data)
    except ValueError as error:
        raise fault(spot, f"this replay's input does not fit the game: {error}") from None


def _held_files(data: dict[str, Any], spot: Spot) -> list[Beside]:
    """A replay's levels read nothing from the disk."""
    try:
        files = [base64.b64decode(each, validate=True) for each in data.get("files", ())]
        named = (source.get("beside", {}) for source in data["levels"])
        return [Beside(None, held={name: files[number] for name, number in each.items()}) for each in named]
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
    wrong = [key for key, wanted in _SHAPE.items() if type(data.get(key)) is not wanted]
    wrong = wrong or [key for key, fine in _in_range(data).items() if not fine]
    if wrong:
        raise fault(spot, f'this replay is damaged: its "{wrong[0]}" is missing or wrong; record it again')
    if data["ticks"] > limits.REPLAY_TICKS:
        raise fault(
            spot, f"this replay is over the limit of {limits.REPLAY_TICKS:,} ticks; record a shorter one"
        )
    return data


def _in_range(data: dict[str, Any]) -> dict[str, bool]:
    def is_level(entry: Any) -> bool:
        shaped = isinstance(entry, dict) and [type(entry.get(k)) for k in ("file", "text", "play")] == [
            str,
            str,
            list,
        ]
        return shaped and bool(entry["play"]) and all(type(index) is int for index in entry["play"])

    room = data["room"]
    is_size = len(room) == 2 and all(type(side) is int and side > 0 for side in room)
    return {
        "levels": 0 < len(data["levels"]) <= limits.LEVELS and all(map(is_level, data["levels"])),
        "first": 0 < data["first"] < 10**9,
        "ticks": data["ticks"] >= 0,
        "room": is_size and limits.board_fits(*room),
    }
