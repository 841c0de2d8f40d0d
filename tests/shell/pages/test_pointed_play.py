"""Clicks, drags, hovering and the cursor, from the console's events to the commands that a game is given."""

import pytest

from ecs_games.shell.screen import Mark
from ecs_games.testing import picture

BOARD = """
clock = "turn"
levels = "oo.o\\n....\\no..x\\n"
legend = { o = "piece", x = "rock", "." = "ground" }
kinds = { piece.look = "circle red", rock.look = "box gray", ground.ground = true }
"""
SWAP = '{ drag = "piece", match = "self | other", into = "other | self" }'
CARRY = '{ drag = "piece", do = "score +1" }'
CLICK = '{ click = "piece", do = "score +1" }'
FLAG = '{ click = "piece", button = "right", do = "score +1" }'
SLIDE = '{ action = "any_way", do = "score +1" }'


@pytest.fixture
def board(start, write):
    return lambda *rules, more="": start(write("own/game.toml", f"{BOARD}rules = [{', '.join(rules)}]\n{more}"))


def given(page):
    return [command for _, commands in page.play.inputs for command in commands]


def test_either_the_right_button_or_ctrl_makes_a_right_click(console, board):
    page = board(CLICK, FLAG)
    console.click(0, 0), console.click(1, 0, secondary=True), console.click(3, 0, ctrl=True)
    assert given(page) == ["@0,0", "@1,0,right", "@3,0,right"]


def test_where_the_right_button_has_no_rule_it_clicks(console, board):
    page = board(CLICK)
    console.click(1, 0, secondary=True)
    assert given(page) == ["@1,0"]


def test_a_click_that_slips_is_no_swipe_in_a_game_with_no_arrows(console, board):
    page = board(CLICK)
    console.drag((0, 0), (3, 0))
    assert given(page) == ["@3,0"]


def test_a_swap_fires_once_on_leaving_its_cell_however_quick_the_hand(console, board):
    page = board(SWAP)
    console.point("press", (1, 0)), console.point("drag", (1, 2))
    assert given(page) == ["@1,0>1,1"]
    console.point("drag", (2, 2)), console.point("release", (2, 2))
    assert (given(page), console.screen().marks) == (["@1,0>1,1"], (Mark((2, 2), "white"),))


@pytest.mark.parametrize(
    ("rules", "end", "commands"),
    [
        ([CARRY], (2, 2), ["@0,0>2,2"]),
        ([CARRY], None, []),
        ([CARRY], (0, 0), []),
        ([SWAP.replace("into", 'way = "eight", into')], (1, 1), ["@0,0>1,1"]),
        ([SWAP.replace("into", 'way = "eight", into')], (2, 2), []),
        ([SWAP, '{ drag = "piece", if = "other is rock", do = "remove other" }'], (3, 2), ["@0,0>3,2"]),
    ],
)
def test_any_other_drag_fires_on_release(console, board, rules, end, commands):
    page = board(*rules)
    console.point("press", (0, 0)), console.point("drag", (1, 0))
    assert (given(page), Mark((0, 0), "gold") in console.screen().marks) == ([], True)
    console.point("release", end)
    assert (given(page), page.cursor_controls.cursor.lifted) == (commands, None)


@pytest.mark.parametrize(
    ("second", "commands", "lifted"),
    [((1, 0), ["@0,0>1,0"], None), ((0, 0), [], None), ((3, 0), [], (3, 0)), ((3, 2), [], None)],
)
def test_a_second_click_drops_puts_back_or_picks_up_another(console, board, second, commands, lifted):
    page = board(SWAP, CARRY)
    console.click(0, 0)
    assert console.screen().marks == (Mark((0, 0), "gold"),)
    console.click(*second)
    assert (given(page), page.cursor_controls.cursor.lifted) == (commands, lifted)


def test_beside_drags_a_swipe_starts_from_what_cannot_be_dragged(console, board):
    page = board(CARRY, SLIDE)
    console.drag((0, 1), (3, 1)), console.drag((0, 0), (3, 0))
    assert given(page) == ["right", "@0,0>3,0"]


def test_hovering_is_seen_by_looks_alone_and_outlasts_undo_and_cancel(console, board):
    page = board(CLICK, '{ click = "rock", do = "cancel" }', more='hud = ["At: {pointer.x}"]')
    opening = page.play.world.digest()
    console.point("move", (2, 1))
    assert (console.screen().scene.gauges[0].text, page.play.world.digest(), given(page)) == ("2", opening, [])
    console.click(0, 0), console.click(3, 2)
    assert page.play.world.controls.pointer == (3, 2)
    console.type("z")
    assert (page.play.world.controls.pointer, page.play.world.digest()) == ((3, 2), opening)
    console.point("move", None)
    assert (page.play.world.controls.pointer, console.screen().marks) == (None, ())


@pytest.mark.parametrize(
    "keys", ["up left space a enter f", "pad1.up pad2.left pad1.a pad1.left pad2.a pad1.b"]
)
def test_the_cursor_is_worked_by_keys_or_pads(console, board, keys):
    page = board(CLICK, FLAG)
    console.type(keys)
    assert page.play.inputs == [(0, ("@1,0",)), (1, ("@0,0",)), (2, ("@0,0,right",))]


def test_a_hidden_cursor_is_shown_where_the_mouse_left_it_and_clicks_nothing(console, board):
    page = board(CLICK)
    console.point("move", (3, 0)), console.point("move", None)
    console.type("space")
    assert (given(page), console.screen().marks) == ([], (Mark((3, 0), "white"),))


def test_a_held_arrow_runs_to_the_edge_and_a_held_click_does_not_repeat(console, board):
    page = board(CLICK)
    for key in ("left", "space"):
        console.key_down(key), console.wait(1), console.key_up(key)
    assert page.play.inputs == [(0, ("@0,1",))]


@pytest.mark.parametrize(
    ("rules", "keys", "commands"),
    [
        ([SWAP], "space down", ["@1,0>1,1"]),
        ([SWAP], "space up space down", []),
        ([CARRY], "space down right space", ["@1,0>2,1"]),
        ([CARRY, CLICK], "space g down down g", ["@1,0", "@1,0>1,2"]),
    ],
)
def test_the_cursor_drags(console, board, rules, keys, commands):
    page = board(*rules)
    console.type(f"up left {keys}")
    assert given(page) == commands


def test_the_cursor_leaves_a_game_its_own_keys_and_buttons(console, board):
    page = board(CLICK, FLAG, more='keys = { skip = "space", fold = "f" }')
    console.type("up space f pad1.a enter x pad1.x pad1.y")
    assert given(page) == ["skip", "fold", "skip", "@2,0", "@2,0,right", "@2,0", "@2,0,right"]
    assert console.screen().hint.startswith("Click or Enter  Right-click or X  Arrows point  Space skip")


@pytest.mark.parametrize(("switch", "click"), [("tab", "space"), ("pad1.leftstick", "pad1.a")])
def test_a_game_that_has_the_arrows_lends_them(console, board, switch, click):
    page = board(CLICK, SLIDE)
    assert console.screen().hint.startswith("Click a cell  Tab cursor  Arrows move")
    console.type(f"left {switch} left {click} {switch} left")
    assert given(page) == ["left", "@1,1", "left"]


def test_python_that_only_comes_to_read_the_pointer_is_given_it_from_then_on(console, board, write):
    source = """
    from ecs_games import Phase, system

    @system(Phase.RULES)
    def late(world):  # Not world.controls.drags
        if world.tick:
            world.variables["score"] += len(world.controls.right_clicks)
    """
    write("own/late.py", source)
    page = board(SLIDE)
    assert "lick" not in page.hint()
    for _ in range(3):
        console.click(1, 0, secondary=True)
    assert (given(page), "Drag" in page.hint()) == (["@1,0", "@1,0", "@1,0,right"], False)


def test_a_games_python_is_given_what_it_reads(console, board, write):
    write(
        "own/systems.py",
        """
        from ecs_games import Phase, system

        @system(Phase.RULES)
        def count(world):
            world.variables["score"] += len(world.controls.right_clicks) + 10 * len(world.controls.drags)
        """,
    )
    page = board()
    console.click(1, 1, secondary=True), console.drag((1, 1), (3, 2))
    console.type("f")
    assert page.play.score == 12


def test_life_has_a_cursor_that_draws_erases_and_pushes_the_view(console, start):
    page = start("life", first=2)
    console.type("k enter right enter right enter left e")
    assert (page.play.world.count("cell"), page.play.world.variables["generation"]) == (2, 0)
    view = page.view.area
    console.type("left " * view.width)
    assert (page.view.area.left < view.left, console.screen().marks[0].cell[0]) == (True, 0)
    assert page.play.world.controls.pointer[0] == page.view.area.left


def test_clicks_within_one_frame_keep_their_order(console, start):
    page = start("mines")
    console.click(4, 4, secondary=True), console.click(4, 4)
    console.wait(0.1)
    assert (given(page), page.play.world.count("open")) == (["@4,4,right", "@4,4"], 0)


def test_a_cancelled_turn_is_no_move_and_no_step_to_undo(console, board):
    page = board(CARRY, SWAP, '{ drag = "anything", if = "self.y == 1", do = "cancel" }')
    opening = picture(page.play.world)
    console.drag((1, 0), (2, 0)), console.drag((0, 0), (0, 1))
    assert page.play.score == 1
    console.type("z")
    assert (picture(page.play.world), page.play.score, given(page)) == (opening, 0, [])


def test_undo_cannot_fish_for_a_better_tile(console, start):
    page = start("2048")
    console.type("left up right down")
    first = page.play.world.digest()
    console.type("z z z z left up right down")
    assert page.play.world.digest() == first


@pytest.mark.parametrize(
    ("game", "hint"),
    [
        ("2048", "Arrows move  Z undo"),
        ("mines", "Click or Space  Right-click or F  Arrows point"),
        ("gems", "Drag or Space+arrow to swap  Arrows point"),
    ],
)
def test_the_hint_says_how_to_play(console, start, game, hint):
    start(game)
    assert console.screen().hint.startswith(hint)


def test_the_hint_offers_no_key_that_the_game_has_taken(console, start, write):
    rule = '{ action = "reload", do = "score +1" }'
    start(write("game.toml", f'clock = "turn"\nsize = [3, 3]\nkeys.reload = "r"\nrules = [{rule}]'))
    assert console.screen().hint == "R reload  Z undo  Esc menu"


def test_the_controls_page_lists_the_cursors_keys(console, start):
    start("mines")
    console.type("f1")
    notes = {line.text: line.value for line in console.screen().panel.notes}
    assert (notes["Click"], notes["Right click"]) == ("Space, Enter, Pad A", "F, Pad B, Ctrl+click")


def test_four_shows_who_won_and_asks_for_no_name(console, start):
    start("four")
    for x in (0, 1, 0, 1, 0, 1, 0):
        console.click(x, 3)
    console.wait(2)
    panel = console.screen().panel
    assert (panel.title, [item.label for item in panel.items]) == (
        "RED WINS",
        ["Play again", "Choose mode", "Quit"],
    )


@pytest.mark.parametrize("game", ["mines", "gems"])
def test_right_clicks_and_drags_are_replayed(console, start, cli, tmp_path, game):
    page = start(game, record=tmp_path / "r.json")
    console.click(0, 0, secondary=True), console.point("move", (5, 5))
    for x in range(7):
        console.drag((x, 3), (x, 4)), console.wait(0.1)
    console.type("escape q")
    assert any(">" in each or "right" in each for each in given(page))
    assert ": ok" in cli("replay", "r.json", "--verify").output


def test_the_inspector_shows_what_matched_where_until_it_is_undone(console, board):
    board(SWAP, '\n{ drag = "anything", match = "rock", do = "score +1" }')
    console.drag((1, 0), (1, 1))
    console.point("move", None)
    console.type("i f8 f8 f8")
    assert [item.label for item in console.screen().panel.items] == ["game.toml:5", "game.toml:6"]
    assert [mark.cell for mark in console.screen().marks] == [(1, 0), (1, 1)]
    console.type("pagedown")
    assert [mark.cell for mark in console.screen().marks] == [(3, 2)]
    console.type("z")
    assert (console.screen().panel.items, console.screen().marks) == ((), ())


def test_the_inspector_shows_a_games_own_fields_and_the_rules_that_matched_long_ago(console, start):
    start("mines")
    console.click(4, 4), console.wait(1)
    console.type("i")
    console.click(4, 4)
    lines = [line.text for line in console.screen().panel.lines]
    assert ("clue n=0" in lines, any(line.endswith("matched here") for line in lines)) == (True, True)
