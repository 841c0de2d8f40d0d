"""List every move in a turn-based game. A move is left out only if it must do the same as another."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from ecs_games.board.fitting import next_cell
from ecs_games.components import COMPASS, Cell
from ecs_games.core.hooks import crowds
from ecs_games.core.world import World
from ecs_games.play.inputs import click, drag, inputs_of
from ecs_games.play.search.contents import within, words_in
from ecs_games.play.search.position_key import relevance_of
from ecs_games.play.state import PlayState
from ecs_games.rules.effects import verbs
from ecs_games.rules.patterns.pattern import WAYS
from ecs_games.rules.rulebook import Rule, Rulebook, Search


def moves_in(play: PlayState) -> list[str]:
    """The moves that the game listens for come first, so that of two equal moves, a solution names that one."""
    relevance = relevance_of(play)
    if relevance.is_opaque:
        # Watch a turn with no input. If Python reads no clicks in it, a click would make no difference.
        play.controls_read.is_watched = True
        # A player cannot make such a turn, so the game may well raise in it.
        with suppress(Exception), play.trying(None):
            pass
    world, inputs = play.world, inputs_of(play)
    unheeded = [action for action in play.actions if action in COMPASS and inputs.only_pointer]
    moves = [action for action in play.actions if action not in unheeded]
    if inputs.pointer or crowds(world):
        cells = [(x, y) for y in range(world.board.height) for x in range(world.board.width)]
        moves += inputs.useful_pointer_commands()
        # If only rules read the pointer, every click that misses just passes the turn, so one will do.
        reads_any_cell = relevance.plain_types is None
        missed = [cell for cell in cells if not inputs.can_click(cell)]
        moves += map(click, missed if reads_any_cell and (inputs.clicks or crowds(world)) else missed[:1])
        moves += (click(cell, right=True) for cell in cells if reads_any_cell and inputs.right_clicks)
        if reads_any_cell and inputs.drags:
            moves += (drag(start, end) for start, end in product(cells, cells) if start != end)
        elif inputs.drags:
            moves += _drags_by_rules(world, [cell for cell in cells if inputs.can_lift(cell)], cells)
    return list(dict.fromkeys([*moves, *unheeded]))


def _drags_by_rules(world: World, starts: list[Cell], cells: list[Cell]) -> Iterator[str]:
    rules = world.resource(Rulebook).rules
    swaps, others = [rule for rule in rules if _is_swap(rule)], [rule for rule in rules if not _is_swap(rule)]
    ways = {way for rule in swaps if rule.search for way in rule.search.ways or WAYS["eight"]}
    ends_anywhere = _read_end_of_drag(others)
    for start in starts:
        beside = {next_cell(world, start, (dx * sign, dy * sign)) for dx, dy in ways for sign in (1, -1)}
        far = [end for end in cells if end != start and end not in beside]
        # Where only swaps ask where a drag ends, one far end is as good as another.
        ends = [*(end for end in cells if end in beside), *(far if ends_anywhere else far[:1])]
        yield from (drag(start, end) for end in ends if end != start)


def _is_swap(rule: Rule) -> bool:
    """Whether it does nothing unless a drag ends beside its start."""
    pattern = rule.search and rule.search.pattern
    if rule.trigger != "drag" or not pattern or pattern.run or not pattern.is_row or rule.has_else:
        return False
    named = [{word.text for word in square.words if word.sort == "named"} for square in pattern.squares]
    return named in ([{"self"}, {"other"}], [{"other"}, {"self"}])


def _read_end_of_drag(rules: list[Rule]) -> bool:
    terms = list(within(rules))
    return "other" in words_in(terms) or any(
        each is verbs.turn or each is verbs.go or (isinstance(each, Search) and each.ways is None)
        for each in terms
    )
