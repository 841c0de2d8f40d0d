"""A game as a series of decisions: the actions that are open at each, and the ticks until the next."""

from collections.abc import Iterator, Mapping

from ecs_games.board.heading import choose, facing
from ecs_games.board.hitboxes import player_moves_freely
from ecs_games.board.paths.ways import ways_for
from ecs_games.board.stepping import can_step
from ecs_games.components import AI, COMPASS, STILL, Direction, Player, Position, Velocity
from ecs_games.components.travel import Course
from ecs_games.components.values import opposite
from ecs_games.core.checks.arguments import not_an_entity
from ecs_games.core.errors import quoted
from ecs_games.core.events import Blocked, Moved
from ecs_games.core.world import World
from ecs_games.play.inputs import inputs_of
from ecs_games.play.state import PlayState
from ecs_games.rules.effects.travel import Departure
from ecs_games.rules.rulebook import ANY_WAY, Rulebook

Action = str | Direction | None
"""A command, a direction such as `LEFT`, or for doing nothing, `""` or None."""
_TICKS_PER_DECISION = 4
_LONGEST_STEP, _LONGEST_FREEZE = 600, 36_000
_NAMES = {way: name for name, way in COMPASS.items()}


def options_in(play: PlayState) -> list[str]:
    """The keys, clicks and drags that the game listens for now, whether or not they would change anything."""
    inputs = inputs_of(play)
    keys = [action for action in play.actions if action not in COMPASS or not inputs.only_pointer]
    return [*keys, *inputs.useful_pointer_commands()]


def actions_in_real_time(play: PlayState) -> list[str]:
    world = play.world
    mover = _moving_player(world)
    if mover is None:
        return ["", *options_in(play)]
    player, velocity = world.get(mover, Player), world.get(mover, Velocity)
    ways = [way for way in player.ways if player.control == "steer" or way != opposite(velocity.heading)]
    open_ways = [_NAMES[way] for way in ways if way in _NAMES and can_step(world, mover, way)]
    heard = {rule.subject for rule in world.resource(Rulebook).rules if rule.trigger == "action"}
    others = (each for each in options_in(play) if each not in COMPASS or heard & {each, ANY_WAY})
    return list(dict.fromkeys([*(open_ways or [""]), *others]))


def _moving_player(world: World) -> int | None:
    """The first player, if it keeps moving from cell to cell with no key held, as Pac-Man does."""
    if world.rate == 1:
        return None
    rows = world.query(Player, Velocity, Position, without=world.entities.moving_types)
    return next((row[0] for row in rows if row[1].control != "step" and row[1].number == 1), None)


def legal_ways(world: World, entity: int) -> list[str]:
    """The ways by which an `ai` might leave its cell. There are none while something else steers it."""
    if isinstance(entity, str):
        raise not_an_entity(entity)
    ai, velocity, position = world.find(entity, AI), world.find(entity, Velocity), world.find(entity, Position)
    if not (ai and velocity and position) or any(
        world.has(entity, each) for each in world.entities.steering_types
    ):
        return []
    ways = [way for way, _ in ways_for(world, entity)[position.cell] if way in ai.ways]
    if ai.route == "shortest" or ai.mode == "patrol" or ai.reversing or len(ai.ways) < len(COMPASS):
        return [_NAMES[way] for way in ways]
    back = opposite(facing(velocity) if velocity.last == STILL else velocity.last)
    return [_NAMES[way] for way in [way for way in ways if way != back or way == velocity.heading] or ways]


def send(world: World, others: Mapping[int, Action]) -> None:
    """Make each of these entities leave its cell in the given direction, overriding its `ai`."""
    for entity, action in others.items():
        name, legal = action_name(action), legal_ways(world, entity)
        if name not in legal:
            remedy = f"its legal actions are {', '.join(legal)}" if legal else "it has no legal actions now"
            raise ValueError(f"entity {entity} cannot be sent {quoted(name)}; {remedy}")
        choose(world.get(entity, Velocity), COMPASS[name])
        ai = world.get(entity, AI)
        ai.plan, ai.reversing = None, False


def action_name(action: Action) -> str:
    if action is None or isinstance(action, str):
        return action or ""
    if isinstance(action, tuple) and action in (*_NAMES, STILL):
        return _NAMES.get(action, "")
    raise TypeError(f'{action!r:.60} is not an action; give one such as "left" or "@3,4", or None for nothing')


def presses_for(world: World, action: str, holds: bool) -> tuple[str, ...]:
    """The commands for an action. With `holds`, its key stays down until another is chosen, as a body needs."""
    if not holds or action[:1] in ("@", "+", "-"):
        return (action,) if action else ()
    let_go = (f"-{held}" for held in world.controls.held if held != action)
    return (*let_go, f"+{action}") if action else (*let_go,)


def ticks_of(play: PlayState, action: Action) -> Iterator[tuple[str, ...]]:
    """The commands for each tick from this decision to the next. Play each before asking for another."""
    world = play.world
    yield presses_for(world, action_name(action), holds=world.rate > 1 and player_moves_freely(world))
    for ticks in range(1, _LONGEST_FREEZE):
        if play.world is not world or world.status != "playing":
            return
        if not world.schedule.frozen and (ticks >= _LONGEST_STEP or _is_time_to_decide(world, ticks)):
            return
        yield ()


def _is_time_to_decide(world: World, ticks: int) -> bool:
    mover = _moving_player(world)
    if mover is None or world.get(mover, Velocity).heading == STILL:
        return world.rate == 1 or ticks >= _TICKS_PER_DECISION
    steps: list[Moved | Blocked] = [*world.events(Moved), *world.events(Blocked)]
    return any(step.entity == mover for step in steps) or (
        ticks > 1 and world.tick == world.schedule.frozen_until
    )


def has_won(play: PlayState, number: int) -> bool:
    """Whether this level has just been won, or left for a later one.

    Levels that are remembered are the rooms of one world, so there a `go` to another is not a win.
    """
    world, settings = play.world, play.game.settings
    if world.status == "won":
        # To win an earlier level only leads back towards this one.
        return play.number >= number or settings.remember or settings.after_win == "stop"
    if world.status != "restarting":
        return False
    if destination := (world.resources.find(Departure) or Departure()).number:
        return destination > number and not settings.remember
    return ((world.resources.find(Course) or Course()).asked_for or 0) > number
