import pytest

from ecs_games import Cue, Locked, Position
from ecs_games.components import Piece


@pytest.fixture
def tetris(play):
    def tetris(first, stack="", extra=""):
        rows = stack.split()
        drawing = "\n".join(["." * 10] * (20 - len(rows)) + rows)
        return play("tetris", f"+++\ndealer.first = {list(first)}\n{extra}\n+++\n{drawing}")

    return tetris


def do(game, actions):
    for action in actions.split():
        game.press("down" if action == "sink" else action)
        game.tick()
        while action == "sink" and not game.world.get(game.entity("piece"), Piece).landed:
            game.press("down")
            game.tick()
        if action == "drop":
            game.until(lambda: game.world.count("piece") or game.status != "playing", 30)


def phrases(game):
    return [cue.name for cue in game.events(Cue) if cue.kind == "popup"]


def columns(game):
    return sorted({x for (x, _), there in game.world.space.occupants.items() if game.entity("piece") in there})


@pytest.mark.parametrize(
    ("piece", "where"), [("I", [3, 4, 5, 6]), ("O", [4, 5]), ("T", [3, 4, 5]), ("L", [3, 4, 5])]
)
def test_pieces_come_in_where_the_guideline_says(tetris, piece, where):
    assert columns(tetris(piece)) == where


@pytest.mark.parametrize("level", [1, 5, 10, 14])
def test_gravity_follows_the_curve(tetris, level):
    game = tetris("O", extra=f"variables.level = {level}")
    position = game.world.get(game.entity("piece"), Position)
    seconds = (0.8 - 0.007 * (level - 1)) ** (level - 1)
    assert game.until(lambda: position.y >= 14) == pytest.approx(15 * seconds * 60, abs=1)


def test_a_held_soft_drop_is_twenty_times_as_fast_and_does_not_lock(tetris):
    game = tetris("O")
    game.hold("down")
    game.tick(31)
    assert game.score == 11
    game.tick(40)
    assert (game.score, game.events(Locked)) == (19, [])


def test_a_tetris_then_another_is_back_to_back_and_a_combo(tetris):
    game = tetris("II", "#......... " + "#########. " * 8)
    do(game, "rotate right right right right drop " * 2)
    assert phrases(game) == ["TETRIS", "+800", "BACK-TO-BACK", "TETRIS", "COMBO 1", "+1250"]


def test_a_perfect_clear(tetris):
    game = tetris("I", "###....###")
    do(game, "drop")
    assert phrases(game) == ["SINGLE", "PERFECT CLEAR", "+900"]


@pytest.mark.parametrize(
    ("stack", "actions", "said"),
    [
        ("####...... ###...#### ####.#####", "rotate sink rotate drop", ["T-SPIN DOUBLE", "+1200"]),
        (".#########", "left left left sink rotate drop", ["MINI T-SPIN SINGLE", "+200"]),
        ("####...... ###...#### ####.#####", "rotate sink drop", ["SINGLE", "+100"]),
    ],
)
def test_t_spins(tetris, stack, actions, said):
    game = tetris("T", stack)
    do(game, actions)
    assert phrases(game) == said


def test_ten_lines_make_a_level_and_score_at_the_level_before(tetris):
    game = tetris("I", "#......... ###....###", "variables.lines = 9")
    do(game, "drop")
    assert (game.level, phrases(game)[-1]) == (2, "+100")


def test_left_and_right_for_ever_on_an_uneven_stack_still_locks(tetris):
    game = tetris("O", ".....#.... ....###...")
    do(game, "sink")
    for turn in range(400):
        game.press(("left", "left", "right", "right")[turn % 4])
        game.tick(10)
        if game.events(Locked):
            break
    assert turn < 40


def test_a_piece_lifted_by_its_last_reset_lands_before_it_locks(tetris):
    game = tetris("T")
    do(game, "rotate sink" + " left right" * 7 + " rotate_back")
    assert (game.world.get(game.entity("piece"), Piece).resets_used, game.events(Locked)) == (15, [])
    game.until(lambda: game.events(Locked), 200)
    assert max(y for _, y in game.events(Locked)[0].cells) == 19


def test_hold_right_and_tap_left_slides_back_to_the_wall(tetris):
    game = tetris("O")
    game.hold("right")
    game.tick(30)
    game.press("left")
    game.tick()
    assert columns(game) == [7, 8]
    game.tick(12)
    assert columns(game) == [8, 9]


def test_locking_wholly_above_the_well_loses_and_partly_does_not(tetris):
    for height, status in ((20, "lost"), (19, "playing")):
        game = tetris("OO", "##........ " * height)
        game.world.get(game.entity("piece"), Position).cell = (0, -2)
        do(game, "drop")
        assert game.status == status


def test_dropping_in_one_place_blocks_out(tetris):
    game = tetris("O" * 20)
    do(game, "drop " * 11)
    assert (game.status, len(game.events(Locked))) == ("lost", 11)


def test_classic_has_no_hold_and_takes_a_fifth_of_a_second_a_row(play):
    game = play("tetris", level=4)
    piece = game.entity("piece")
    before = game.cell("piece")[1]
    game.press("hold")
    game.tick(60)
    assert (game.entity("piece"), game.cell("piece")[1] - before) == (piece, 5)


def test_ultra_ends_after_two_minutes(play):
    game = play("tetris", level=3)
    game.tick(7199)
    assert game.status == "playing"
    game.tick()
    assert game.status == "won"


def test_the_t_spin_puzzle_can_be_solved(play):
    game = play("tetris", level=5)
    do(game, "rotate left left sink rotate drop")
    do(game, "right right drop")
    do(game, "rotate_back sink rotate_back drop")
    assert game.status == "won"


def test_the_bot_wins_a_sprint(play):
    game = play("tetris", level=2)
    game.until(lambda: game.status == "won", 10_000, bot=True)
    assert game.world.variables["lines"] >= 40
