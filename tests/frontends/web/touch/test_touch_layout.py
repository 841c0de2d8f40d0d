from itertools import combinations

import pytest

from ecs_games.frontends.shared.frame import Rect
from ecs_games.frontends.web.touch.button_layout import place_buttons
from ecs_games.loading.finding import shipped_games
from ecs_games.shell.input.touch import PAUSE, Control

SIZES = [(320, 568), (360, 640), (390, 844), (768, 1024), (780, 280), (568, 320), (640, 360), (1024, 768)]


def assert_in_reach(rects, whole, finger):
    assert all(each.within(whole) == each and min(each[2:]) >= finger for each in rects)
    assert not any(one.within(other) for one, other in combinations(rects, 2))


@pytest.mark.parametrize("game", shipped_games())
@pytest.mark.slow_except("tetris", "mines")
def test_the_board_comes_first_and_every_button_is_in_reach(phone, game):
    phone = phone(game)
    for (width, height), ratio in zip(SIZES * 2, [2] * len(SIZES) + [1, 2.625, 3, 1] * 2, strict=True):
        phone.send(["size", width, height, ratio])
        if phone.showing == "PausePage":
            phone.console.tap("escape")
        phone.wait(2 / 60)
        whole, board = Rect(0, 0, phone.frame.width, phone.frame.height), phone.frame.board
        where = width, height, ratio
        assert_in_reach(list(phone.buttons.values()), whole, 44 * ratio)
        assert board.rect.within(whole) == board.rect, where
        assert not any(each.within(board.rect) for each in phone.buttons.values()), where
        if board.rect.height > board.rect.width and board.rect.width < 0.93 * whole.width:
            assert board.rect.height >= 0.55 * whole.height, where
        # With one more pixel to a cell, it would take what the buttons and the gauges need.
        larger = (board.cell + 1) / board.cell
        across, down = board.rect.width * larger / whole.width, board.rect.height * larger / whole.height
        assert (across > 0.95 or down > 0.58) if height > width else (down > 0.85 or across > 0.48), where


@pytest.mark.parametrize("size", [(360, 640), (780, 280)], ids=str)
@pytest.mark.parametrize("game", ["tetris", "mines", "sokoban"])
@pytest.mark.slow_except("tetris-(360, 640)", "sokoban-(780, 280)")
def test_neither_words_nor_a_menu_move_the_board(phone, game, size):
    phone = phone(game, size)
    board = phone.frame.board.rect
    phone.console.notify("A notice that is long enough to need several rows, on any phone at all")
    phone.send()
    assert phone.frame.board.rect == board
    phone.stroke(phone.button("Pause"))
    assert (phone.showing, phone.frame.board.rect) == ("PausePage", board)
    assert len(phone.frame.items) == len(phone.console.screen().panel.items)
    targets = [*(rect for rect, _ in phone.frame.items), *phone.buttons.values()]
    assert_in_reach(targets, Rect(0, 0, 2 * size[0], 2 * size[1]), 88)


@pytest.mark.parametrize("size", [(320, 568), (780, 280)], ids=str)
@pytest.mark.parametrize("ways", ["", "left right", "up down", "left right up", "up left down right"])
@pytest.mark.parametrize("players", [1, 2])
def test_any_pads_and_actions_fit(size, ways, players):
    whole = Rect(0, 0, *size)
    pads = [Control(way, way, place) for place in ("pad", "pad2")[:players] for way in ways.split()]
    for count in range(11 if players == 1 else 7):
        actions = [Control(str(at), "Action", "action") for at in range(count)]
        deck = place_buttons((*[PAUSE] * 4, *pads, *actions), whole, 44)
        assert len(deck.buttons) == 4 + len(pads) + count
        assert_in_reach([*(each.rect for each in deck.buttons), deck.free], whole, 44)
