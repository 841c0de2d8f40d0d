"""The links between a game's levels, and the check that each leads somewhere."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple
from typing import NamedTuple

from ecs_games.components import Landmarks, Leads, Neighbors, Player
from ecs_games.components.values import selector_name
from ecs_games.core.errors import GameError
from ecs_games.core.world import World
from ecs_games.loading.formats.level_file import Level, without_number
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.problems import Problem, Spot, no_such
from ecs_games.rules.effects.travel import DOOR_WORDS, IN_TURN
from ecs_games.rules.effects.verbs import go
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import EDGE, Rulebook

ANYWHERE = (EDGE, "here", "random")
"""The places of arrival that every level has."""


class Link(NamedTuple):
    level: str
    place: str | type = ""

    @property
    def is_named(self) -> bool:
        """Whether its level is known before play."""
        return self.level not in (*IN_TURN, *DOOR_WORDS) and "{" not in self.level


def _links_in(blueprint: Blueprint) -> list[Link]:
    doors = filter(None, (kind.find(Leads) for kind in (*blueprint.kinds.values(), *blueprint.legend.kinds())))
    links = [Link(door.to, door.at) for door in doors]
    if neighbors := blueprint.find(Neighbors):
        links += [Link(level, EDGE) for level in astuple(neighbors) if level]
    journeys = (call.arguments for call in blueprint.rulebook.calls() if call.effect is go)
    links += [Link(each["level"], each.get("at", "")) for each in journeys]
    return list(dict.fromkeys(links))


def links_by_level(levels: Sequence[Level]) -> dict[Level, list[Link]]:
    """The levels of one file have the same links, so only one of them is listed."""
    alike = {level.compiler: level for level in levels}.values()
    return {level: links for level in alike if (links := _links_in(level.compiler.blueprint()))}


def level_numbers(levels: Sequence[Level]) -> dict[str, int]:
    """Each level's number, by each of its names. A file's name wins over a title, and an earlier level wins."""
    numbers: dict[str, int] = {}
    stems = [level.stem for level in levels]
    for names in (stems, [level.title for level in levels], map(without_number, stems)):
        for number, name in enumerate(names, 1):
            if name:
                numbers.setdefault(name.lower(), number)
    return numbers


def among(stand_ins: Sequence[Level], own: Sequence[Level]) -> list[Level]:
    """A game's own levels, with stand-ins in place of those from the same files. Other stand-ins come last."""

    def source(level: Level) -> tuple[object, ...]:
        # The pictures that stand in a game file differ only in their lines.
        return level.stem, level.index, level.file.endswith((".toml", ".py")) and level.lines

    waiting: dict[object, list[Level]] = {}
    for level in stand_ins:
        waiting.setdefault(source(level), []).append(level)
    levels = [(waiting.get(source(level)) or [level]).pop(0) for level in own]
    return levels + [level for rest in waiting.values() for level in rest]


def destinations(levels: Sequence[Level]) -> set[Level]:
    """The levels that players may come to from another, which therefore need draw none."""
    numbers, found = level_numbers(levels), set[Level]()
    for link in {link for links in links_by_level(levels).values() for link in links}:
        if link.level in IN_TURN or "{" in link.level:
            found.update(levels)
        elif link.level.lower() in numbers:
            found.add(levels[numbers[link.level.lower()] - 1])
        elif link.is_named:
            # The misspelt name is reported, and any of them may be the one that was meant.
            found.update(levels)
    found.update(level for level in levels if level.compiler.blueprint().settings.keep_player)
    return found - set(levels[:1])


def broken_links(
    origins: Sequence[Level], levels: Sequence[Level], world_of: Callable[[Level], World]
) -> Iterator[Problem]:
    numbers, seen = level_numbers(levels), set[tuple[Link, Spot]]()
    for origin, links in links_by_level(origins).items():
        for link in links:
            level_spot, place_spot = _spots(origin, link)
            if (link, place_spot) in seen:
                continue
            seen.add((link, place_spot))
            if link.is_named and link.level.lower() not in numbers:
                yield from no_such(level_spot, "level", link.level, [*numbers, *IN_TURN]).problems
            elif link.place not in ("", *ANYWHERE) and "{" not in selector_name(link.place):
                target = levels[numbers[link.level.lower()] - 1] if link.is_named else None
                if problems := _missing_place(link, place_spot, [target] if target else levels):
                    yield from problems
                elif target and not _may_have(target, link.place, world_of):
                    place = selector_name(link.place)
                    message = f'the level "{link.level}" has no {place} to arrive at; draw one there'
                    yield Problem(place_spot, message, code="flaw")


def _spots(origin: Level, link: Link) -> tuple[Spot, Spot]:
    """Where the link's level and place are written. Of several such pairs, the one that is closest together."""
    written = origin.compiler.travel_words
    levels = written.get(link.level) or [origin.spot(None)]
    pairs = ((level, place) for level in levels for place in written.get(selector_name(link.place)) or [level])
    return min(pairs, key=lambda pair: (pair[0].file != pair[1].file, abs(pair[0].line - pair[1].line)))


def _places(level: Level) -> list[str]:
    blueprint = level.compiler.blueprint()
    landmarks = (blueprint.find(Landmarks) or Landmarks()).cells
    return [*landmarks, *blueprint.kinds, *ANYWHERE, *blueprint.component_types]


def _missing_place(link: Link, spot: Spot, targets: Sequence[Level]) -> list[Problem]:
    known = dict.fromkeys(name for target in targets for name in _places(target))
    if isinstance(link.place, type) or link.place in known:
        return []
    return no_such(spot, "place", link.place, known).problems


def _may_have(level: Level, place: str | type, world_of: Callable[[Level], World]) -> bool:
    try:
        world = world_of(level)
    except GameError:
        return True  # That is reported with the level itself.
    is_made = any(call.arguments.get("kind") == place for call in world.resource(Rulebook).calls())
    return is_made or bool(Firing(world).cells(place))


def player_names(blueprint: Blueprint) -> set[str]:
    """The kinds' names that select a player, and `player` itself."""
    kinds = (kind for kind in blueprint.kinds.values() if kind.find(Player))
    return {"player", *(name for kind in kinds for name in (kind.name, *kind.ancestors))}
