import itertools
import runpy
import shutil
from pathlib import Path

import pytest

from ecs_games import Body, Playthrough, Position, Velocity
from ecs_games.board.paths.ways import ways_admitting
from ecs_games.components import COMPASS

EXAMPLES = Path(__file__).parent.parent / "examples"
HAUNTED = EXAMPLES / "haunted_snake"


@pytest.mark.slow_except("snake-6")
@pytest.mark.parametrize(
    ("name", "tests"), [("bombs", 4), ("five_systems", 6), ("snake", 6), ("pacman", 5), ("tetris", 7)]
)
def test_an_example_passes_its_own_tests_under_plain_pytest(run_pytest, name, tests):
    shutil.copytree(EXAMPLES / name, name)
    done = run_pytest(name)
    assert f" {tests} passed" in done.stdout and not done.returncode, done.stdout


def test_the_search_agent_finds_the_shortest_solution():
    solve = runpy.run_path(str(EXAMPLES / "search_agent.py"))["solve"]
    assert solve(Playthrough("sokoban")) == ["right", "right"]


def test_the_ghosts_come_out_and_catch_the_snake(play):
    game = play(HAUNTED)
    game.until(lambda: game.status == "lost", 20_000, bot=True)
    assert game.world.near(game.world.get(game.entity("head"), Position), 1, "ghost")


@pytest.mark.slow
def test_haunted_snake_can_be_won(play):
    """Follow the few most promising ways at once, a step at a time."""
    game = play(HAUNTED)
    ways, world = ways_admitting(play(HAUNTED).world, ["ghost"]), game.world
    beam = [game.playthrough.snapshot()]
    while beam and game.status != "won":
        futures = {}
        for moment, action in itertools.product(beam, COMPASS):
            game.playthrough.restore(moment)
            game.moves(action[0])
            if game.status == "won":
                break
            if game.status == "playing":
                head = game.cell("head")
                rank = (
                    -game.score,
                    ways.distances(game.cell("food"))[head],
                    head,
                    world.get(game.entity("head"), Velocity).heading,
                )
                futures[rank] = game.playthrough.snapshot()
        beam = [futures[rank] for rank in sorted(futures)[:8]]
    assert (game.status, game.score) == ("won", 10)


def test_every_maze_has_one_way_between_any_two_rooms(play):
    mazes = set()
    for seed in range(4):
        game = play(EXAMPLES / "maze", seed=seed)
        floor = {(x, y) for x in range(31) for y in range(21) if "wall" not in game.kinds_at(x, y)}
        joins = sum((x + 1, y) in floor for x, y in floor) + sum((x, y + 1) in floor for x, y in floor)
        assert (len(floor), joins) == (2 * 15 * 10 - 1, len(floor) - 1)
        assert set(ways_admitting(game.world, []).distances(game.cell("hero"))) == floor
        mazes.add(game.picture)
    assert len(mazes) == 4


def test_lights_out_can_be_won_by_chasing_the_lights(play):
    game = play(EXAMPLES / "lights_out")
    start = game.playthrough.snapshot()
    for top in itertools.product((0, 1), repeat=5):
        if game.status == "playing":
            game.playthrough.restore(start)
        for y, x in itertools.product(range(5), repeat=2):
            if game.value(f"sum(lamp.on if x == {x} and y == {y - 1})") if y else top[x]:
                game.click(x, y), game.tick()
    assert (game.status, game.value("moves") > 2) == ("won", True)


def test_the_shortest_game_of_reversi(play):
    game = play(EXAMPLES / "reversi")
    for move in ["a1", "e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]:
        game.click("abcdefgh".index(move[0]), int(move[1]) - 1), game.tick()
    assert (game.status, game.value("black"), game.value("white")) == ("won", 13, 0)


@pytest.mark.slow
def test_the_fifteen_puzzle_is_dealt_solvable(play):
    for seed in range(3):
        game = play(EXAMPLES / "fifteen", seed=seed)
        tiles = [game.value(f"sum(tile.n if y * 4 + x == {at})") for at in range(16)]
        crossings = sum(one > two > 0 for one, two in itertools.combinations(tiles, 2))
        assert (sorted(tiles), crossings > 10, (crossings + tiles.index(0) // 4) % 2) == ([*range(16)], True, 1)


def test_memory_turns_a_mismatch_back_and_takes_pairs_away(play):
    game = play(EXAMPLES / "memory")
    cards = sorted(
        itertools.product(range(4), repeat=2),
        key=lambda at: game.value("sum(card.n if x == {} and y == {})".format(*at)),
    )
    for one, two in [(cards[0], cards[2]), *zip(cards[::2], cards[1::2], strict=True)]:
        game.click(*one), game.click(*two), game.tick(30)
        assert game.value("shown") == 2
        game.tick(40)
    assert (game.status, game.value("tries")) == ("won", 9)


@pytest.mark.slow
def test_the_computer_beats_a_pong_player_who_stands_in_a_corner(play):
    game = play(EXAMPLES / "pong")
    game.hold("up")
    game.until(lambda: game.status != "playing", 6_000)
    assert (game.status, game.value("theirs")) == ("lost", 7)


def test_flappy_scores_by_flying_through_the_gaps(play):
    game = play(EXAMPLES / "flappy")
    game.press("flap")
    while game.status == "playing" and game.score < 3:
        gates = sorted(game.world.get(each, Position).cell for each in game.world.every("gate"))
        wanted = next((y for x, y in gates if x >= 3), 7)
        if game.world.get(game.entity("bird"), Body).y > wanted + 0.5:
            game.press("flap")
        game.tick()
    assert game.score == 3


def test_the_sage_of_quest_speaks_and_run_shows_it(cli):
    done = cli("run", EXAMPLES / "quest", "--input", "0:+up", "--ticks", 13)
    assert "> The key is west." in done.output
