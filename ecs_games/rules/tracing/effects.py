"""Whether an effect did anything, and if not, the likeliest reason."""

from typing import Any

from ecs_games.components.declare import key_for
from ecs_games.core.events import Blocked
from ecs_games.rules.effects import variables, verbs
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import EffectCall
from ecs_games.rules.tracing.rows import name_of
from ecs_games.rules.turns import spell_writable, writable_state

_ALWAYS_SHOWN = (verbs.say, verbs.log, verbs.tell)


class EffectWatch:
    """Compares the state before and after one effect. Make it just before the effect runs."""

    def __init__(self, firing: Firing, call: EffectCall, arguments: dict[str, Any]) -> None:
        self._firing, self._call, self._arguments = firing, call, arguments
        self._logged = len(firing.world.events.log)
        # Finding a place may draw random numbers, and the effect must get the same ones.
        dice = firing.world.random.state
        self._targets = firing.entities(call.target, arguments.get("at")) if call.target else []
        firing.world.random.state = dice
        self._before = self._state()

    def did_nothing(self) -> bool:
        # A step into a wall is reported as a bump, and has still gone nowhere.
        events = (each for each in self._firing.world.events.log[self._logged :] if type(each) is not Blocked)
        return self._call.effect not in _ALWAYS_SHOWN and not list(events) and self._state() == self._before

    def _state(self) -> object:
        world, effect = self._firing.world, self._call.effect
        if not effect.built_in:
            fields: object = writable_state(world)
        else:
            written = () if effect is verbs.remove else self._targets
            fields = [spell_writable(world.entities.components(each).values()) for each in written]
        clock = world.status, world.schedule.frozen_until, self._firing.delay
        return world.entities.changes.count, dict(world.variables), clock, fields

    def reason(self) -> str:
        firing, call, arguments = self._firing, self._call, self._arguments
        world, effect, place = firing.world, call.effect, arguments.get("at")
        if call.target and not self._targets:
            if place is not None:
                return f"there is no {call.target} at {place}"
            return f"{call.target} is gone" if firing.has_name(call.target) else f"there is no {call.target}"
        if effect is verbs.spawn:
            where = place or "here"
            return (
                "there is no room"
                if where == "random" or firing.cells(where)
                else f"there is no cell at {where}"
            )
        if effect is variables.change:
            return f"{arguments['name']} stays {world.variables[arguments['name']]}"
        if not self._targets:
            return ""
        name, components = name_of(world, self._targets[0]), world.entities.components(self._targets[0])
        if effect.needs and effect.needs not in components:
            return f"{name} has no {key_for(effect.needs)}"
        if effect is variables.change_field:
            field = arguments["field"]
            has_it = field.owner_among(components) is not None
            return f"{field.name} stays {field.read(components)}" if has_it else f"{name} has no {field.name}"
        if effect in (verbs.give, verbs.take):
            return f"{name} has it already" if effect is verbs.give else f"{name} does not have it"
        return "there is no room" if effect is verbs.move else ""
