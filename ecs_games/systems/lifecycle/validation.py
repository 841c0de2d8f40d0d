"""Components that make no sense together. `check` warns of them, so that neither silently does nothing."""

from ecs_games.components import (
    AI,
    STILL,
    Attached,
    Body,
    Carrier,
    Collider,
    Deflector,
    Falls,
    Formation,
    Jumper,
    Kind,
    Player,
    Portal,
    Pushable,
    Velocity,
)
from ecs_games.components.declare import key_for
from ecs_games.core.hooks import Hook
from ecs_games.core.pack import Pack


class Clash(Hook):
    """`(kind)` gives what is wrong with having this component beside the kind's others, and a remedy, or
    None."""

    sort = "clash"


def clashes_in(kind: Kind, pack: Pack) -> list[str]:
    return [found for clash in pack.all(Clash) if kind.find(clash.component) and (found := clash(kind))]


@Clash.on(Formation)
def two_steer(kind: Kind) -> str | None:
    return "ai and formation both choose its heading; keep one" if kind.find(AI) else None


@Clash.on(Body)
def not_by_cells(kind: Kind) -> str | None:
    collider = kind.find(Collider)
    if kind.find(Falls):
        return "falls is for what steps; give its body gravity, as in body.gravity = 40"
    if collider and len(collider.cells) > 1:
        return "a body has no footprint; set body.width and body.height"
    return "a formation marches by cells, and a body does not; keep one" if kind.find(Formation) else None


@Clash.on(Jumper)
def weightless(kind: Kind) -> str | None:
    if not (kind.find(Body) or Body()).gravity:
        return "a jumper needs weight; add body.gravity = 60"
    return None if kind.find(Player) else "only a player works a jumper; for another, set self.vy in a rule"


@Clash.on(Deflector)
def hollow_bat(kind: Kind) -> str | None:
    collider = kind.find(Collider)
    return None if collider and collider.body == "solid" else 'nothing bounces off it; add collider = "solid"'


@Clash.on(Portal)
def shut_portal(kind: Kind) -> str | None:
    collider = kind.find(Collider)
    is_shut = collider and collider.body == "solid" and not collider.admits
    return 'nobody can step into a solid portal; make its collider a "sensor"' if is_shut else None


@Clash.on(Carrier)
def shut_carrier(kind: Kind) -> str | None:
    collider = kind.find(Collider)
    is_shut = collider and collider.body == "solid" and not collider.admits
    return "nobody can board a solid carrier; name its riders in collider.admits" if is_shut else None


@Clash.on(Attached)
def held_fast(kind: Kind) -> str | None:
    velocity, collider = kind.find(Velocity), kind.find(Collider)
    movers = [each for each in (Player, AI, Falls, Pushable) if kind.find(each)]
    if movers or (velocity and velocity.heading != STILL):
        mover = key_for(movers[0] if movers else Velocity)
        return f"attached keeps it in its place, so {mover} cannot move it; keep one"
    if collider and collider.body == "solid":
        return 'what is attached goes through walls with its holder; make its collider a "sensor"'
    return None
