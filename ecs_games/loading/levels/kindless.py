"""The character that a picture shows for an entity with no kind."""

from collections.abc import Mapping
from typing import Any

from ecs_games.components import Look, Position
from ecs_games.core.printing import name_for
from ecs_games.loading.language.legend import Legend


def character_for(components: Mapping[type, Any], legend: Legend) -> str:
    """That of a legend entry with the same components, or else a letter of its name that the legend lacks."""
    types = components.keys() - {Position}
    alike = [
        (stacks[0][0].find(Look) != components.get(Look), -len(own), char)
        for char, stacks in legend.entries.items()
        if len(stacks[0]) == 1 and (own := set(map(type, stacks[0][0].components))) and own <= types
        if name_for(dict.fromkeys(own)) == name_for(components)
    ]
    if alike:
        return min(alike)[-1]
    name = name_for(components)
    name = components[Look].shape if name == Look.__name__ else "" if name == Position.__name__ else name
    return next((letter for letter in name if letter not in legend.entries), "?")
