import itertools

import pytest

from ecs_games import AI, Moved, Position, Touched, Velocity, load_game
from ecs_games.components import CELL, Fright, Waves
from ecs_games.systems.maze.homing import make_eaten
from ecs_games.systems.maze.moods import frighten

# The arcade's table: Pac-Man, Pac-Man in fright, ghost, ghost in fright, ghost in a tunnel, Elroy 1 and 2.
SPEEDS = {
    1: (80, 90, 75, 50, 40, 80, 85),
    2: (90, 95, 85, 55, 45, 90, 95),
    4: (90, 95, 85, 55, 45, 90, 95),
    5: (100, 100, 95, 60, 50, 100, 105),
    21: (90, None, 95, None, 50, 100, 105),
}
FRIGHT_SECONDS = (6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0)
WALL = "#" * 130
ODD_MAZES = {
    "dead ends": "#########\n#P#.#G#.#\n#.......#\n#.#G#.#.#\n#########",
    "open room": "########\n#P.....#\n#..G...#\n#....G.#\n#..G.G.#\n########",
    "side door": "##########\n#P...#G G#\n#.##.-G G#\n#....#####\n##########",
    "spiral": "###########\n#P........#\n#.#######.#\n#.#.....#.#\n#.#.#G#.#.#\n#.#.###...#\n###########",
    "22 ghosts": """
        #############
        #P..........#
        #.####-####.#
        #.#GGGGGGG#.#
        #.#GGGGGGG#.#
        #.#########.#
        #..GGGGGGGG.#
        #############
    """,
}


def lanes(pacman, ghost, dots=130):
    """Two corridors that never meet, and dots that nobody can reach."""
    rows = [pacman.rjust(128), ghost.rjust(128), "." * min(dots, 128)]
    return "\n".join([WALL, *(line for row in rows for line in (f"#{row:128}#", WALL))])


def percent(game, kind, ticks=48):
    """Measured as distance over time. 100% is 1.25 pixels a tick, in cells of 8."""

    def travelled():
        return -game.cell(kind)[0] + game.world.get(game.entity(kind), Velocity).progress / CELL

    before = travelled()
    game.tick(ticks)
    return round((travelled() - before) / ticks * 8 / 1.25 * 100, 1)


@pytest.mark.parametrize("level", SPEEDS)
def test_speeds_follow_the_table(play, level):
    pacman, powered, ghost, blue, tunnel, elroy1, elroy2 = SPEEDS[level]
    assert percent(play("pacman", lanes("P", "1"), level=level), "pacman") == pacman
    assert percent(play("pacman", lanes("P", "1"), level=level), "blinky") == ghost
    assert (
        percent(
            play("pacman", lanes("P", "1", {1: 20, 2: 30, 4: 40, 5: 40, 21: 120}[level]), level=level), "blinky"
        )
        == elroy1
    )
    assert percent(play("pacman", lanes("P", "1", 10), level=level), "blinky") == elroy2
    in_tunnel = f"+++\nmaze.tunnels = {[[x, 3] for x in range(1, 129)]}\n+++\n"
    assert percent(play("pacman", in_tunnel + lanes("P", "1", 10), level=level), "blinky") == tunnel
    for kind, expected in (("pacman", powered), ("blinky", blue)) if powered else ():
        game = play("pacman", lanes("oP", "1"), level=level)
        game.tick(40)
        assert percent(game, kind) == expected


def test_he_pauses_a_tick_for_a_pellet_and_three_for_a_power_pellet(play):
    def ticks_to_cross(row):
        game = play("pacman", "+++\ntuning.fright_seconds = 0\n+++\n" + lanes(row.rjust(20), ""))
        return game.until(lambda: game.cell("pacman")[0] == 110)

    bare = ticks_to_cross("P")
    assert (ticks_to_cross("..........P") - bare, ticks_to_cross("o P") - bare) == (10, 3)


def test_cutting_a_corner_gains_ground(play):
    def ticks(early):
        game = play("pacman", "#.#####\n# #####\n# #####\n#    P#\n#######")
        arrives = 0 if early else 31
        game.tick(arrives)
        game.press("up")
        return arrives + game.until(lambda: game.score)

    assert ticks(early=False) - ticks(early=True) == 3


@pytest.mark.slow_except("1-seconds0")
@pytest.mark.parametrize(
    ("level", "seconds"),
    [(1, [7, 20, 7, 20, 5, 20, 5]), (2, [7, 20, 7, 20, 5, 1033, 1 / 60]), (5, [5, 20, 5, 20, 5, 1037, 1 / 60])],
)
def test_scatter_and_chase_follow_the_table(play, level, seconds):
    game = play("pacman", "#####\n#P#.#\n#####", level=level)
    scattering = [
        game.tick() or game.world.resource(Waves).scattering for _ in range(round(sum(seconds) * 60) + 600)
    ]
    runs = [len(list(run)) for _, run in itertools.groupby(scattering)]
    assert (scattering[0], runs) == (True, [round(each * 60) for each in seconds] + [600])


def test_fright_lasts_as_the_table_says(play):
    for level, seconds in enumerate(FRIGHT_SECONDS, 1):
        game = play("pacman", "#######\n#oP#1.#\n#######", level=level)
        game.until(lambda game=game: game.score)
        assert game.until(lambda game=game: not game.world.count("frightened")) == seconds * 60


def test_ghosts_are_worth_200_to_1600(play):
    game = play(
        "pacman", "+++\nrelease.revive_seconds = 60\n+++\n#.#########\n###########\n#12342 oP##\n###########"
    )
    scores = {game.tick() or game.score for _ in range(500)}
    assert [b - a for a, b in itertools.pairwise(sorted(scores))][:6] == [50, 200, 400, 800, 1600, 1600]


def test_fruit_comes_at_70_and_170_dots_for_nine_to_ten_seconds(play):
    game = play("pacman", "#F#" + "." * 270 + "P#")
    for dots in (70, 170):
        game.until(lambda: game.world.count("fruit"))
        assert (game.world.variables["dots"], game.cell("fruit")) == (dots, (1, 0))
        assert 540 <= game.until(lambda: not game.world.count("fruit")) <= 600


@pytest.mark.parametrize(
    ("level", "points"), [(1, 100), (2, 300), (4, 500), (6, 700), (8, 1000), (9, 2000), (12, 3000), (30, 5000)]
)
def test_fruit_is_worth_more_on_later_levels(play, level, points):
    game = play("pacman", "#.#  P#", level=level)
    game.world.place("fruit", 3, 0)
    game.until(lambda: game.score)
    assert game.score == points


def test_there_is_one_extra_life(play):
    game = play("pacman", "#..P#")
    game.world.variables["score"] = 9990
    game.until(lambda: game.level == 3)
    assert game.lives == 4


@pytest.mark.parametrize("gap", range(1, 9))
@pytest.mark.parametrize("level", [1, 5, 21])
def test_head_on_he_loses_exactly_one_life(play, gap, level):
    game = play("pacman", f"{'#' * (gap + 4)}\n#2{'':{gap}}P#\n{'#' * (gap + 4)}\n.", level=level)
    game.until(lambda: game.world.schedule.frozen, 60)
    game.until(lambda: not game.world.schedule.frozen, 400)
    assert (game.lives, len(game.events(Touched))) == (2, 1)
    assert game.cell("pacman") == (gap + 2, 1)


def test_the_swap_quirk_lets_him_through(play):
    def caught(gap):
        quirk = "+++\ntuning = { swap_collides = false, ghost_speed = 80 }\n+++\n"
        game = play("pacman", quirk + f"{WALL}\n#{'':20}2{'':{gap}}P{'':20}#\n{WALL}\n.")
        game.world.get(game.entity("pinky"), Velocity).heading = (1, 0)
        game.tick(40)
        return game.world.schedule.frozen

    assert [caught(gap) for gap in (2, 3)] == [False, True]


@pytest.mark.parametrize("blue", ["blinky", "pinky"])
def test_a_blue_ghost_on_his_cell_does_not_save_him(play, blue):
    game = play("pacman", "#.#1#2#P#")
    frighten(game.world, [game.entity(blue)], 5)
    for ghost in game.world.every("ghost"):
        game.world.get(ghost, Position).cell = game.cell("pacman")
    game.until(lambda: game.lives == 2, 400)


def test_three_deaths_end_the_game(play):
    game = play("pacman")
    game.until("lives == 0", 6000)
    assert (game.status, game.banner) == ("lost", "")


def test_eyes_stay_harmless_when_fright_ends(play):
    game = play("pacman", f"{WALL}\n#1{'':9}P{'':20}#\n{WALL}\n.")
    game.press("right")
    game.world.get(game.entity("blinky"), Position).x = 30
    frighten(game.world, [game.entity("blinky")], 2 / 60)
    make_eaten(game.world, game.entity("blinky"))
    game.until(lambda: game.cell("blinky")[0] == 1, 200)
    assert (game.world.resource(Fright).left, game.lives, game.world.schedule.frozen) == (0, 3, False)


def harmless(game):
    """With Pac-Man gone from the board, the ghosts can be watched for as long as need be."""
    game.world.despawn(game.entity("pacman"))
    return game.world.every("ghost")


def mazes():
    return [pytest.param(level.text, id=level.title) for level in load_game("pacman").levels] + [
        pytest.param(text, id=name) for name, text in ODD_MAZES.items()
    ]


@pytest.mark.slow_except("Twin Tunnels", "side door")
@pytest.mark.parametrize("maze", mazes())
def test_eaten_ghosts_get_home_and_out_again(play, maze):
    game = play("pacman", maze)
    ghosts, world = harmless(game), game.world
    places = [world.get(dot, Position).cell for dot in world.every("dot")]
    for turn in range(2):
        for ghost in ghosts:
            world.get(ghost, Position).cell = world.random.choice(places)
            make_eaten(world, ghost)
        game.until(lambda: not any(map(world.count, ("eaten", "waiting", "leaving"))), 900 + 240 * len(ghosts))
        assert not world.count("indoors"), turn


@pytest.mark.slow_except("dead ends")
@pytest.mark.parametrize("maze", ODD_MAZES.values(), ids=ODD_MAZES)
def test_no_ghost_with_a_way_out_stands_still(play, maze):
    game = play("pacman", maze)
    ghosts = harmless(game)
    game.until(lambda: not game.world.count("waiting"), 240 * len(ghosts))
    for _ in range(30):
        seen = len(game.events(Moved))
        game.tick(30)
        assert {step.entity for step in game.events(Moved)[seen:]} == set(ghosts)


@pytest.mark.parametrize("who", ["P", "2"])
@pytest.mark.parametrize(("way", "back"), [("left", 4), ("right", 0), ("up", 4), ("down", 0)])
def test_tunnels_lead_to_the_opposite_side(play, who, way, back):
    rows = ["#####", f"  {who}  ", "#####", "#.###"]
    upright = way in ("up", "down")
    game = play("pacman", "\n".join(map("".join, zip(*rows, strict=True)) if upright else rows))
    [(entity, position, velocity)] = game.world.query(Position, Velocity)
    velocity.heading = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}[way]
    game.until(lambda: position.cell not in game.world.board, 100)
    game.until(lambda: position.cell in game.world.board, 100)
    assert position.cell == ((1, back) if upright else (back, 1))
    assert game.world.has(entity, AI) == (who == "2")


def test_a_maze_without_pellets_does_not_clear_itself(play):
    game = play("pacman", "#P #")
    game.tick(600)
    assert (game.level, game.status) == (1, "playing")


def test_the_first_maze_has_the_arcades_measures():
    game = load_game("pacman")
    world = game.world()
    assert (world.board.width, world.board.height, world.count("pellet"), world.count("power_pellet")) == (
        28,
        31,
        240,
        4,
    )
    assert len({level.rows for level in game.levels}) >= 5


@pytest.mark.slow
def test_the_bot_clears_the_first_maze_and_the_next_follows(play):
    game = play("pacman", seed=1)
    game.until(lambda: game.level == 2, 12_000, bot=True)
    assert (game.playthrough.level.title, game.score > 2600) == ("Twin Tunnels", True)
