"""A save slot, which holds one saved game."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from ecs_games.components import Cell, Controls
from ecs_games.core.commands import apply_commands
from ecs_games.core.errors import GameError
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.recovery import load_level_start
from ecs_games.play.savegame import SaveWriter, load_save, unpack
from ecs_games.scene.hud.stopwatch import Stopwatch
from ecs_games.shell.saves.storage import Data, StoredFile, Warn

_FIELDS = {"run": str, "edition": str, "level": str, "ranked": bool, "milliseconds": int, "state": str}


class LoadedGame(NamedTuple):
    play: Playthrough
    run: str
    """A random id for one game from its start to its end, however often it is saved and continued."""
    cursor: Cell | None = None
    is_exact: bool = True
    """False if the game has changed, so that this is the start of the level."""


def is_sound_save(save: Any) -> bool:
    has_fields = isinstance(save, dict) and all(type(save.get(key)) is sort for key, sort in _FIELDS.items())
    return has_fields and 0 <= save["milliseconds"] < 10**12


@lru_cache(maxsize=4)
def _can_be_loaded(state: str) -> bool:
    with suppress(GameError):
        return bool(unpack(state))
    return False


class SaveSlot:
    def __init__(self, file: StoredFile, warn: Warn) -> None:
        self.file = file
        self._last_state = ""
        if file.data.get("place") and self.saved is None:
            warn(f"the saved game in {file.path} is damaged, and cannot be loaded")

    @property
    def saved(self) -> Data | None:
        """The save as it is stored, if there is one that can be loaded."""
        save: Data | None = self.file.data.get("place")
        return save if save and _can_be_loaded(save["state"]) else None

    def has_changed_elsewhere(self) -> bool:
        """Whether another window has replaced or ended the save that this one last loaded or wrote."""
        self.file.refresh()
        return self._last_state not in ("", (self.file.data.get("place") or {}).get("state"))

    def load(self, game: Game, levels: list[Level]) -> LoadedGame | None:
        self.file.refresh()
        if (save := self.saved) is None:
            return None
        self._last_state = save["state"]
        try:
            play = load_save(save["state"], game, levels, save["edition"])
        except GameError:
            return LoadedGame(load_level_start(save["state"], game, levels), save["run"], is_exact=False)
        play.world.cache.get(Stopwatch).real_seconds = save["milliseconds"] / 1000
        return LoadedGame(play, save["run"], _cursor_in(save) or _last_click(play))

    def claim_rank(self, run: str) -> bool:
        """Whether the save may still enter the score table. Only the first to ask is told so.

        Otherwise a bad move could be taken back by killing the program, and loading the save again.
        """
        was_ranked = False

        def edit(data: Data) -> None:
            nonlocal was_ranked
            if (save := data.get("place")) and save["run"] == run:
                was_ranked, save["ranked"] = save["ranked"], False

        self.file.change(edit)
        return was_ranked

    def save(self, game: LoadedGame, writer: SaveWriter, ranked: bool, quick: bool, replacing: str) -> bool:
        """Return False, and save nothing, if the slot holds a run other than this one or `replacing`."""
        play = game.play
        save = {
            "run": game.run,
            "edition": writer.fingerprints.text,
            "level": play.level.title or f"Level {play.number}",
            "ranked": ranked,
            "milliseconds": round(play.world.cache.get(Stopwatch).real_seconds * 1000),
            "cursor": game.cursor and list(game.cursor),
            "state": writer.write(play, quick),
        }

        def edit(data: Data) -> None:
            held = data.get("place")
            if not held or held["run"] in (game.run, replacing) or not _can_be_loaded(held["state"]):
                data["place"] = dict(save)

        self.file.change(edit, "save")
        held = self.file.data["place"]
        self._last_state = held["state"]
        return bool(held["run"] == game.run)

    def forget(self, *runs: str) -> None:
        def edit(data: Data) -> None:
            # Another window may have saved a game since.
            if (data.get("place") or {}).get("run") in runs:
                del data["place"]

        if (self.file.data.get("place") or {}).get("run") in runs:
            self.file.change(edit)


def _cursor_in(save: Data) -> Cell | None:
    match save.get("cursor"):
        case [int(x), int(y)]:
            return x, y
    return None


def _last_click(play: Playthrough) -> Cell | None:
    """For a save from version 0.2.0, which has no cursor."""
    controls = Controls()
    for command in [each for _, commands in play.inputs for each in commands if each.startswith("@")][-1:]:
        apply_commands(controls, (command,))
    return next(iter((*controls.clicks, *controls.right_clicks, *(end for _, end in controls.drags))), None)
