"""Every move that there is in a turn-based game. One is left untried only if it must do what another does."""

from collections.abc import Iterator
from itertools import product

from ecs_games import components as parts
from ecs_games.board.fitting import next_cell
from ecs_games.components import COMPASS, Cell
from ecs_games.core.hooks import crowds
from ecs_games.core.world import World
from ecs_games.play.inputs import click, drag, inputs_of
from ecs_games.play.search.contents import within
from ecs_games.play.search.position_key import relevance_of
from ecs_games.play.state import PlayState
from ecs_games.rules.effects import verbs
from ecs_games.rules.patterns.pattern import WAYS
from ecs_games.rules.rulebook import ANYTHING, Rule, Rulebook, RuleMemory, Search, Step

_ACTING_EARLY = (parts.Velocity, parts.Falls, parts.Given, parts.Lifetime)
"""With these, the board can change in a turn before the rules hear of a drag."""


def moves_in(play: PlayState) -> list[str]:
    """Those that the game seems to listen for come first, to get the credit where two do the same."""
    relevance, read = relevance_of(play), frozenset[str]()
    if relevance.is_opaque:
        # If a turn with no input does not ask about clicks, a turn with one would go the same way.
        play.controls_read.is_watched = True
        with play.trying(None):
            read = play.controls_read.fields
    world, inputs = play.world, inputs_of(play)
    unused = [action for action in play.actions if action in COMPASS and inputs.only_pointer]
    moves = [action for action in play.actions if action not in unused]
    if inputs.pointer or crowds(world):
        cells = [(x, y) for y in range(world.board.height) for x in range(world.board.width)]
        moves += inputs.useful_pointer_commands()
        # Something may come to a cell in the very turn in which it is clicked.
        moves += map(click, cells) if inputs.clicks or crowds(world) else [click(cells[0])]
        moves += (click(cell, right=True) for cell in cells if inputs.right_clicks)
        if "drags" in read or (inputs.drags and relevance.plain_types is None):
            moves += (drag(start, end) for start, end in product(cells, cells) if start != end)
        elif inputs.drags:
            moves += _drags_by_rules(world, cells)
    return list(dict.fromkeys([*moves, *unused]))


def _drags_by_rules(world: World, cells: list[Cell]) -> Iterator[str]:
    rules = world.resource(Rulebook).rules
    swaps, others = [rule for rule in rules if _is_swap(rule)], [rule for rule in rules if not _is_swap(rule)]
    ways = {way for rule in swaps if rule.search for way in rule.search.ways or WAYS["eight"]}
    ends_anywhere = any(map(_asks_about_the_end, within(others)))
    for start in _starts(world, rules, cells):
        beside = {next_cell(world, start, (dx * sign, dy * sign)) for dx, dy in ways for sign in (1, -1)}
        far = [end for end in cells if end != start and end not in beside]
        # Where only swaps ask where a drag ends, one far end is as good as another.
        ends = [*(end for end in cells if end in beside), *(far if ends_anywhere else far[:1])]
        yield from (drag(start, end) for end in ends if end != start)


def _starts(world: World, rules: tuple[Rule, ...], cells: list[Cell]) -> list[Cell]:
    subjects = {rule.subject for rule in rules if rule.trigger == "drag"}
    may_change = (
        any(map(world.entities.having, _ACTING_EARLY))
        or world.resource(RuleMemory).postponed
        or any(rule.trigger == "touches" for rule in rules)
    )
    if may_change or ANYTHING in subjects:
        return cells
    return [cell for cell in cells if any(world.at(*cell, subject) for subject in subjects)]


def _is_swap(rule: Rule) -> bool:
    """Whether it does nothing unless a drag ends beside its start."""
    if rule.trigger != "drag" or rule.search is None or rule.search.pattern.run:
        return False
    named = [
        {word.text for word in square.words if word.sort == "named"} for square in rule.search.pattern.squares
    ]
    has_else = sum(isinstance(each, Step) for each in within(rule)) > len(rule.steps)
    is_pair = named in ([{"self"}, {"other"}], [{"other"}, {"self"}]) and rule.search.pattern.is_row
    return is_pair and not has_else


def _asks_about_the_end(term: object) -> bool:
    is_by_input = isinstance(term, Search) and term.ways is None
    return is_by_input or term == "other" or term is verbs.turn or term is verbs.go
