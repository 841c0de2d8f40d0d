"""How far a player has got in one game: the levels that are solved, and the place where it was left."""

import hashlib
import secrets
from typing import Any, NamedTuple
from urllib.parse import quote

from ecs_games.core.errors import GameError
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.savegame import edition, load_state, save_state
from ecs_games.scene.hud.stopwatch import Stopwatch
from ecs_games.shell.saves.identity import game_key
from ecs_games.shell.saves.storage import StoredFile, Warn, data_folder

VERSION = 1
_PLACE = {"run": str, "edition": str, "level": str, "ranked": bool, "milliseconds": int, "state": str}


class Continued(NamedTuple):
    play: Playthrough
    run: str
    ranked: bool


def new_run() -> str:
    """A name for one game from its start to its end, however often it is left."""
    return secrets.token_hex(8)


def _level_key(level: Level) -> str:
    """A level that is redrawn is unsolved again, and one that is only moved or renamed is not."""
    drawn = level.rows or (level.stem, level.index)
    return hashlib.blake2b(ascii(drawn).encode(), digest_size=8).hexdigest()


def _is_sound(data: dict[str, Any]) -> bool:
    solved, place = data.get("solved", []), data.get("place")
    is_place = isinstance(place, dict) and all(type(place.get(key)) is sort for key, sort in _PLACE.items())
    is_list = isinstance(solved, list) and all(isinstance(each, str) for each in solved)
    return is_list and (place is None or (is_place and 0 <= place["milliseconds"] < 10**12))


class Progress:
    def __init__(self, game: Game, warn: Warn) -> None:
        path = data_folder() / "progress" / f"{quote(game_key(game), safe='')}.json"
        self._file, self._warn = StoredFile(path, VERSION, _is_sound, warn), warn

    def marks(self, levels: list[Level]) -> list[str]:
        solved = set(self._file.data.get("solved", ()))
        return ["solved" if solved and _level_key(level) in solved else "" for level in levels]

    def solve(self, level: Level) -> None:
        if not self.marks([level])[0]:
            with self._file.changing() as data:
                data["solved"] = sorted({*data.get("solved", ()), _level_key(level)})

    @property
    def left_at(self) -> str | None:
        """The level in which a game was left, if one was."""
        place = self._file.data.get("place")
        return place["level"] if place else None

    def keep(self, play: Playthrough, game_edition: str, run: str, ranked: bool) -> None:
        try:
            state = save_state(play)
        except GameError as error:
            self._warn(f"your place in {play.game.title} cannot be kept, because {error}")
            return
        with self._file.changing() as data:
            data["place"] = {
                "run": run,
                "edition": game_edition,
                "level": play.level.title or f"Level {play.number}",
                "ranked": ranked,
                "milliseconds": round(play.world.kept(Stopwatch).real_seconds * 1000),
                "state": state,
            }

    def take(self, game: Game, levels: list[Level]) -> Continued:
        """The place stays in the file, so that a crash does not lose it, but it is ranked only once.

        Otherwise a bad move could be taken back by killing the program.
        """
        with self._file.changing() as data:
            if not (place := data.get("place")):
                raise GameError("it has been finished meanwhile")
            if place["edition"] != edition(game, levels):
                raise GameError("the game or its levels have changed since it was left")
            continued = Continued(load_state(place["state"], game, levels), place["run"], place["ranked"])
            continued.play.world.kept(Stopwatch).real_seconds = place["milliseconds"] / 1000
            place["ranked"] = False
        return continued

    def forget(self, run: str) -> None:
        if (self._file.data.get("place") or {}).get("run") == run:
            with self._file.changing() as data:
                # Another window may have left a game since.
                if (data.get("place") or {}).get("run") == run:
                    del data["place"]
