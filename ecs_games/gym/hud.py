"""What the HUD shows, as whole numbers."""

import re
from contextlib import suppress
from functools import lru_cache
from zlib import crc32

from ecs_games.components import Hud
from ecs_games.core.world import World
from ecs_games.rules.language.templates import evaluate_text
from ecs_games.scene.hud.bars import measure
from ecs_games.scene.hud.gauges import HIGH_SCORE, read_gauge
from ecs_games.scene.scene import Sprite

_DECIDE_NOTHING = ("score", HIGH_SCORE, "time")
_FIRST_CODE, _CODES = 1000, 2**20


def code_of(words: str) -> int:
    """The number that the words are, or else one that stands for them, from 1,000 up."""
    with suppress(ValueError):
        return int(words)
    return _FIRST_CODE + crc32(words.encode(errors="replace")) % _CODES


def hud_numbers(world: World) -> dict[str, int]:
    """By name. Each of a gauge's pictures, such as the next pieces, has a number of its own."""
    hud = world.resources.find(Hud) or Hud()
    numbers = {heading: measure(world, bar)[0] for heading, bar in hud.bars.items()}
    for name in hud.show:
        if name in _DECIDE_NOTHING:
            continue
        if "{" in name:
            numbers |= _in_template(world, name)
        elif name in world.variables:
            numbers[name] = code_of(str(world.variables[name]))
        elif (gauge := read_gauge(world, name, 0)).slots:
            codes = [*map(_code_of_figure, gauge.figures), *[0] * gauge.slots][: gauge.slots]
            numbers |= {f"{name}.{slot}": code for slot, code in enumerate(codes, 1)}
        else:
            numbers[name] = code_of(gauge.text) if gauge.text else len(gauge.icons)
    return numbers


@lru_cache(maxsize=256)
def _code_of_figure(figure: tuple[Sprite, ...]) -> int:
    return code_of(repr([(each.x, each.y, each.art.shape, each.art.color) for each in figure]))


def _in_template(world: World, text: str) -> dict[str, int]:
    """Each pair of braces, by what is in it. One that picks among words gives the number of its choice."""
    numbers = {}
    for source, colon, choices in re.findall(r"\{([^{}:]*)(:?)([^{}]*)\}", text):
        words = str(evaluate_text(world, f"{{{source}{colon}{choices}}}"))
        options = [each.strip() for each in choices.split("|")] if colon else []
        numbers[source.strip()] = options.index(words) if words in options else code_of(words)
    return numbers
