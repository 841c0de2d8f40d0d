"""Validation of kinds: `check` warns of components that work against one another."""

from dataclasses import fields, is_dataclass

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
    components = [component for component in kind.components if is_dataclass(component)]
    return [
        getattr(each, field.name) for each in components for field in fields(each) if field.type == ActionName
    ]


@Clash.on(Formation)
def formation_with_ai(kind: Kind) -> str | None:
    return "ai and formation both choose its heading; keep one" if kind.find(AI) else None


@Clash.on(Portal)
def solid_portal(kind: Kind) -> str | None:
    collider = kind.find(Collider)
    admits_nobody = collider and collider.body == "solid" and not collider.admits
    return 'nobody can step into a solid portal; make its collider a "sensor"' if admits_nobody else None


@Clash.on(Carrier)
def solid_carrier(kind: Kind) -> str | None:
    collider = kind.find(Collider)
    admits_nobody = collider and collider.body == "solid" and not collider.admits
    return "nobody can board a solid carrier; name its riders in collider.admits" if admits_nobody else None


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
