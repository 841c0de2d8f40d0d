"""Recover a save whose game has changed: start its level again, with what was carried into it."""

from contextlib import suppress
from dataclasses import replace

from ecs_games.components import Kind
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.play.fingerprints import kinds_fingerprint, layout_fingerprint
from ecs_games.play.journey import Arrival, Journey
from ecs_games.play.playthrough import Playthrough, level_at
from ecs_games.play.savegame import (
    Save,
    SaveWriter,
    definitions,
    new_playthrough,
    read_snapshots,
    refresh_art,
    replay_ticks,
    unpack,
    world_of,
)
from ecs_games.play.travel import place_players, remove_players
from ecs_games.rules.effects.travel import Departure
from ecs_games.rules.rulebook import RuleMemory


class _Definitions(dict[str, object]):
    def __missing__(self, name: str) -> object:
        """A kind that has been deleted from the game must not cost the players what they carry."""
        if name.split()[1] not in ("kind", "legend"):
            raise KeyError(name)
        return Kind("")


def load_level_start(packed: str, game: Game, levels: list[Level]) -> Playthrough:
    """Each part of the save is used if it still fits, so this works whatever has been changed."""
    save = unpack(packed)
    number = _number_now(save, game, levels)
    play = new_playthrough(save, game, levels, first=number)
    journey = Journey(arrival=save.get("arrival") or Arrival())
    with suppress(Exception):
        journey = read_snapshots(save, _Definitions(definitions(play, save)))[1]
    arrival = save.get("arrival") or _arrival_by_replay(save, game, levels) or journey.arrival
    if arrival.variables:
        # "Play again" must go back to the level where the run began.
        play.first = min(save["first"], number)
    play.begin_level(arrival._replace(tick=0, held=()))
    with suppress(Exception):
        return _with_journey(play.clone(), save, journey) if play.is_one_world and journey.entry else play
    return play


def with_journey_of(before: Playthrough, play: Playthrough) -> Playthrough:
    """After a reload, bring the players and the remembered levels into the level that has begun again.

    If a kind has changed they are left behind, or else its author would not see the change.
    """
    old, new = (kinds_fingerprint(each.game.blueprint(each.level)) for each in (before, play))
    if before.journey.entry and old == new:
        with suppress(Exception):
            # A save refers to kinds and classes by name, which is how the new game's take their places.
            save = unpack(SaveWriter(before.game, before.levels).write(before, quick=True))
            journey = read_snapshots(save, _Definitions(definitions(play, save)))[1]
            twin = _with_journey(play.clone(), save, journey)
            twin.trace = twin.world.events.trace = play.trace
            twin.journey = replace(twin.journey, arrival=journey.arrival._replace(tick=0, held=()))
            return twin
    return play


def _number_now(save: Save, game: Game, levels: list[Level]) -> int:
    """Levels may have been added, removed or renamed, so find the level by layout, then name, then place."""
    layout, name = _saved_layout(save, save["number"]), save.get("level")
    was = (save["number"] - 1) % len(levels) if game.settings.after_win == "loop" else save["number"] - 1

    def likeness(at: int) -> tuple[bool, bool, int]:
        return (
            layout_fingerprint(levels[at]) == layout,
            [levels[at].stem, levels[at].index] == name,
            -abs(at - was),
        )

    return int(save["number"] - was + max(range(len(levels)), key=likeness))


def _saved_layout(save: Save, number: int) -> str | None:
    with suppress(LookupError, TypeError):
        return str(save["edition"]["levels"][str(number)]["layout"])
    return None


def _arrival_by_replay(save: Save, game: Game, levels: list[Level]) -> Arrival | None:
    """A save from version 0.2.0 does not say what was carried, but its commands may still lead there."""
    with suppress(Exception):
        play = new_playthrough(save, game, levels)
        if not play.is_one_world and any(play.number == save["number"] for _ in replay_ticks(save, play)):
            return play.journey.arrival
    return None


def _with_journey(play: Playthrough, save: Save, journey: Journey) -> Playthrough:
    """Bring in the players as they came, and keep the remembered levels that have not been redrawn."""

    def is_redrawn(number: int) -> bool:
        level = level_at(play.levels, number)
        return _saved_layout(save, number) not in (None, layout_fingerprint(level))

    if journey.entry and journey.arrival.with_players:
        before = world_of(play, journey.entry)
        refresh_art(before)
        is_drawn = any(map(str.strip, play.level.rows)) or bool(play.level.placed)
        trip = Departure(place="here" if is_drawn and not is_redrawn(save["number"]) else "")
        place_players(play.world, remove_players(before, play.world), trip, origin=0)
    remembered = {}
    for number in (each for each in journey.remembered if each != play.number and not is_redrawn(each)):
        world = world_of(play, journey.remembered[number])
        refresh_art(world)
        # These refer to rules by number, and the numbers may have changed.
        world.resource(RuleMemory).postponed.clear()
        remembered[number] = world.snapshot()
    play.journey = Journey(remembered, play.world.snapshot(), play.journey.arrival)
    return play
