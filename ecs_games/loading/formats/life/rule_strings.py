"""The rule of a Life pattern, in the spellings that pattern files use."""

import re
from dataclasses import replace

from ecs_games.components import Automaton
from ecs_games.core import limits
from ecs_games.core.errors import quoted
from ecs_games.loading.problems import Spot, fault

_NAMED = {"life": "b3/s23", "conway": "b3/s23", "conway'slife": "b3/s23", "highlife": "b36/s23"}
_SPELLINGS = (
    r"b(?P<born>[0-8]*)[/_]?s(?P<survives>[0-8]*)",
    r"s(?P<survives>[0-8]*)[/_]?b(?P<born>[0-8]*)",
    r"(?P<survives>[0-8]*)/(?P<born>[0-8]*)",
)
_OTHER_RULES = {
    r"[^/]*/[^/]*/.*|.*history|.*super": "has more than two states",
    r"[bs]?\d.*[hv]": "is for a hexagonal or four-neighbour grid",
    r"[bs][-\d/a-z]*\d-?[aceijknqrtwyz].*": "depends on where the neighbours are",
    r"r\d+,.*": "looks further than the next cell",
}
_OTHER_GRIDS = {"k": "a Klein bottle", "c": "a cross-surface", "s": "a sphere"}


def with_rule(automaton: Automaton, written: str, spot: Spot) -> Automaton:
    rule, _, grid = "".join(written.lower().split()).partition(":")
    name = quoted(written.strip())
    found = next(filter(None, (re.fullmatch(each, _NAMED.get(rule, rule)) for each in _SPELLINGS)), None)
    if found is None:
        why = next((why for like, why in _OTHER_RULES.items() if re.fullmatch(like, rule[:80])), "is not known")
        raise fault(spot, f"the rule {name} {why}; use one of birth and survival, such as B3/S23")
    born, survives = (tuple(sorted(set(map(int, found[part])))) for part in ("born", "survives"))
    if 0 in born:
        raise fault(
            spot, f"the rule {name} has birth with 0 neighbours, which fills the plane; use one without B0"
        )
    size = _size(grid, name, spot) if grid else None
    return replace(automaton, born=born, survives=survives, size=size, wraps=bool(size) and grid[0] == "t")


def _size(grid: str, name: str, spot: Spot) -> tuple[int, int] | None:
    found = re.fullmatch(r"[tp]([0-9]{1,9})(?:,([0-9]{1,9}))?", grid)
    remedy = "use a torus such as :T100,80, a walled plane such as :P100,80, or neither"
    if found is None:
        what = _OTHER_GRIDS.get(grid[0], "a shifted torus" if re.match(r"t.*[-+]", grid) else "an unknown one")
        raise fault(spot, f"the grid of {name} is {what}; {remedy}")
    width, height = int(found[1]), int(found[2] or found[1])
    if bool(width) != bool(height):
        raise fault(spot, f"the grid of {name} is an endless strip; {remedy}")
    if max(width, height) > limits.LIFE_SIDE:
        raise fault(
            spot,
            f"the grid of {name} is over the limit of {limits.LIFE_SIDE:,} on a side; {remedy}",
            "over-limit",
        )
    return (width, height) if width else None


def spell_rule(automaton: Automaton) -> str:
    born, survives = ("".join(map(str, part)) for part in (automaton.born, automaton.survives))
    grid = (
        f":{'T' if automaton.wraps else 'P'}{automaton.size[0]},{automaton.size[1]}" if automaton.size else ""
    )
    return f"B{born}/S{survives}{grid}"
