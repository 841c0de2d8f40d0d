"""Validation of kinds: `check` warns of components that work against one another."""

from ecs_games.components import (
    AI,
    STILL,
    Attached,
    Carrier,
    Collider,
    Falls,
    Formation,
    Kind,
    Player,
    Portal,
    Pushable,
    Velocity,
)
from ecs_games.components.declare import key_for
from ecs_games.components.description import describe, fields_of
from ecs_games.components.values import ActionName
from ecs_games.core.hooks import Hook
from ecs_games.core.pack import Pack


class Clash(Hook):
    """`(kind)` gives a warning with a remedy if this component does not suit the kind's others, or None."""

    sort = "clash"


def clashes_in(kind: Kind, pack: Pack) -> list[str]:
    return [found for clash in pack.all(Clash) if kind.find(clash.component) and (found := clash(kind))]


def actions_named_in(kind: Kind) -> list[str]:
    """The actions that its components wait for, each of which needs a key."""
    return [
        getattr(component, field.name)
        for component in kind.components
        for field in fields_of(type(component))
        if describe(type(component)).known_hints[field.name] == ActionName
    ]


@Clash.on(Formation)
def formation_with_ai(kind: Kind) -> str | None:
    return "ai and formation both choose its heading; keep one" if kind.find(AI) else None


@Clash.on(Portal)
def solid_portal(kind: Kind) -> str | None:
    return 'nobody can step into a solid portal; make its collider a "sensor"' if _blocks_all(kind) else None


@Clash.on(Carrier)
def solid_carrier(kind: Kind) -> str | None:
    return "nobody can board a solid carrier; name its riders in collider.admits" if _blocks_all(kind) else None


def _blocks_all(kind: Kind) -> bool:
    collider = kind.find(Collider)
    return collider is not None and collider.body == "solid" and not collider.admits


@Clash.on(Attached)
def attached_mover(kind: Kind) -> str | None:
    velocity, collider = kind.find(Velocity), kind.find(Collider)
    movers = [each for each in (Player, AI, Falls, Pushable) if kind.find(each)]
    if movers or (velocity and velocity.heading != STILL):
        mover = key_for(movers[0] if movers else Velocity)
        return f"attached keeps it in its place, so {mover} cannot move it; keep one"
    if collider and collider.body == "solid":
        return 'what is attached goes through walls with its holder; make its collider a "sensor"'
    return None
