"""Warnings for kinds that combine a body with components that do not suit it."""

from ecs_games.components import Body, Collider, Deflector, Falls, Formation, Jumper, Kind, Player
from ecs_games.systems.lifecycle.validation import Clash


@Clash.on(Body)
def body_with_grid_component(kind: Kind) -> str | None:
    collider = kind.find(Collider)
    if kind.find(Falls):
        return "falls is for what steps; give its body gravity, as in body.gravity = 40"
    if collider and len(collider.cells) > 1:
        return "a body has no footprint; set body.width and body.height"
    return "a formation marches by cells, and a body does not; keep one" if kind.find(Formation) else None


@Clash.on(Jumper)
def jumper_without_gravity(kind: Kind) -> str | None:
    if not (kind.find(Body) or Body()).gravity:
        return "a jumper needs weight; add body.gravity = 60"
    return None if kind.find(Player) else "only a player works a jumper; for another, set self.vy in a rule"


@Clash.on(Deflector)
def deflector_not_solid(kind: Kind) -> str | None:
    collider = kind.find(Collider)
    return None if collider and collider.body == "solid" else 'nothing bounces off it; add collider = "solid"'
