"""Every move that there is in a turn-based game. One is left untried only if it must do what another does."""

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
    """Those that the game seems to listen for come first, to get the credit where two do the same."""
    relevance = relevance_of(play)
    if relevance.is_opaque:
        # If a turn with no input does not ask about clicks, a turn with one would go the same way.
        play.controls_read.is_watched = True
        # No player can give such a turn, so a game need not be ready for it.
        with suppress(Exception), play.trying(None):
            pass
    world, inputs = play.world, inputs_of(play)
    unused = [action for action in play.actions if action in COMPASS and inputs.only_pointer]
    moves = [action for action in play.actions if action not in unused]
    if inputs.pointer or crowds(world):
        cells = [(x, y) for y in range(world.board.height) for x in range(world.board.width)]
        moves += inputs.useful_pointer_commands()
        # Clicks on nothing all let the turn pass, unless it is not only the rules that hear of them.
        is_free = relevance.plain_types is None
        missed = [cell for cell in cells if not inputs.can_click(cell)]
        moves += map(click, missed if is_free and (inputs.clicks or crowds(world)) else missed[:1])
        moves += (click(cell, right=True) for cell in cells if is_free and inputs.right_clicks)
        if is_free and inputs.drags:
            moves += (drag(start, end) for start, end in product(cells, cells) if start != end)
        elif inputs.drags:
            moves += _drags_by_rules(world, [cell for cell in cells if inputs.can_lift(cell)], cells)
    return list(dict.fromkeys([*moves, *unused]))


def _drags_by_rules(world: World, starts: list[Cell], cells: list[Cell]) -> Iterator[str]:
    rules = world.resource(Rulebook).rules
    swaps, others = [rule for rule in rules if _is_swap(rule)], [rule for rule in rules if not _is_swap(rule)]
    ways = {way for rule in swaps if rule.search for way in rule.search.ways or WAYS["eight"]}
    ends_anywhere = _ask_about_the_end(others)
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


def _ask_about_the_end(rules: list[Rule]) -> bool:
    terms = list(within(rules))
    return "other" in words_in(terms) or any(
        each is verbs.turn or each is verbs.go or (isinstance(each, Search) and each.ways is None)
        for each in terms
    )
