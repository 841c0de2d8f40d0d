"""The line under a game that says which keys do what."""

from ecs_games.components import COMPASS, Player
from ecs_games.core.world import World
from ecs_games.loading.language.keys import Bindings
from ecs_games.rules.rulebook import Rulebook


def controls_hint(world: World, bindings: Bindings, by_turns: bool) -> str:
    own = [
        f"{keys[0].title()} {action.replace('p2.', 'P2 ').replace('_', ' ')}"
        for action, keys in bindings.items()
        if keys and action.removeprefix("p2.") not in COMPASS
    ]
    ways = {way for _, player in world.query(Player) for way in player.ways}
    arrows = [bindings[name][0] for name, way in COMPASS.items() if bindings[name] and way in ways]
    move = "Arrows" if set(arrows) <= set(COMPASS) else "/".join(arrows).upper()
    move += " and WASD" if bindings.get("p2.up") == ("w",) else ""
    clicks = any(rule.trigger == "click" for rule in world.resource(Rulebook).rules)
    kinds = world.kinds.values()
    moving = [f"{move} move"] * any(kind.find(Player) for kind in kinds) + ["Click a cell"] * clicks
    time = "Z undo  R restart" if by_turns else "Backspace rewind"
    return "  ".join([*moving, *own, time])
