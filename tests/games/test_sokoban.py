import pytest

SOLUTIONS = [
    "RR",
    "ulDDldRRRlluurRD",
    "luuurrrddLUdLdlUU",
    "rDLLLulldRddrrrrUUllLrrrddlllluUddrrUdrruulLLuL",
    "rdLLLulldRRRllddrrUrruulDLLrddlluUluRdrrrrdLulllddrrUruLL",
    "ruulllddRRllllddrrrrUrULddlllluurururrrDullldldlddrrrruuLD",
    "rddrdddlluRlulluuRRurrrddllUllldddRRdrrUUddlluRllluuurruRddR",
    "ddrruuurrDulldddlluuRlddrrrdrruuLuullDDullddrRuuurrddLDllluurrDullddrRdRR",
    "lluuuuullddRRddlUruuullddRluurrdDlddrdrruruurrddLruullluLDllluurrDullddrddrdrrrUUdrruulLL",
    "dldllluuuurRdrDLLLddrrrUruLLLrrddllUlUUUrrurDDDlLdlUUlldRuuRRldDrddlUUUdrruruulDlLddrrUruL",
]


@pytest.mark.parametrize(("level", "moves"), list(enumerate(SOLUTIONS, 1)))
def test_each_level_can_be_solved_and_is_counted(play, level, moves):
    game = play("sokoban", level=level)
    world = game.world
    game.moves(moves)
    counted = (world.variables["moves"], world.variables["pushes"])
    assert (world.status, counted) == ("won", (len(moves), sum(map(str.isupper, moves))))


def test_the_whole_game_is_won_after_the_last_level(play):
    game = play("sokoban")
    game.moves("".join(SOLUTIONS))
    assert (game.status, game.level) == ("won", 10)


def test_a_blocked_move_is_not_counted(play):
    game = play("sokoban", "#@$$..#")
    game.moves("rl")
    assert (game.picture, game.world.variables["moves"]) == ("#@$$..#", 0)
