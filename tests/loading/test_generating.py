from pathlib import Path

import pytest

from ecs_games import Game, LoadError, Phase, Playthrough, generate_level, generator, load_game, system
from ecs_games.loading.levels.world_as_level import stacks_of
from ecs_games.loading.levels.world_as_text import draw
from ecs_games.play.replay import open_replay, save_replay
from ecs_games.scene.hud.dialogue import pages_of

EXAMPLES = Path(__file__).parents[2] / "examples"
PACMAN = load_game("pacman")
LEGEND = {"#": "wall", "@": "hero", "*": "star", ".": []}
KINDS = {"wall": {"collider": "solid"}, "hero": {"player": True}, "star": {}}


def own_game(*parts, **settings):
    return Game("own", legend=LEGEND, kinds=KINDS, parts=parts, **settings)


def world_of(game, text, **options):
    levels, problems = game.examine_text(text, "new.txt")
    assert problems == []
    return game.world(levels[0], **options)


def test_the_command_prints_or_saves_one_maze_for_a_seed(cli):
    printed = cli("generate", "pacman", "--seed", 4, "--size", "21X15").stdout
    assert [len(row) for row in printed.splitlines()] == [21] * 15
    assert cli("generate", "pacman", "--seed", 4, "--size", "21x15", "-o", "a.txt").exit_code == 0
    assert Path("a.txt").read_text() == printed != generate_level(PACMAN, 5, (21, 15))


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("pacman --size 12x40", 1, "13x13 or more"),
        ("pacman --size 900x900", 1, "the limit is"),
        ("pacman --size 28", 2, "as in 28x31"),
        ("pacman --index 2", 1, "leave out --index"),
        ("pacman -o nowhere/a.txt", 1, "folder does not exist"),
        ("snake", 1, "does not generate its levels"),
        pytest.param("dungeon --size 5x5", 1, "no place for the player", marks=pytest.mark.slow),
    ],
)
def test_what_cannot_be_generated_is_explained(cli, words, status, message):
    done = cli("generate", *words.split())
    assert (done.exit_code, message in done.stderr, done.stdout) == (status, True, "")


@pytest.mark.slow_except("2048", str(EXAMPLES / "memory"))
@pytest.mark.parametrize("name", ["2048", "gems", EXAMPLES / "maze", EXAMPLES / "memory"], ids=str)
def test_a_written_level_is_what_its_seed_gives_whatever_seed_it_is_played_with(name):
    game = load_game(name)
    played, written = game.world(seed=3), world_of(game, generate_level(game, 3), seed=99)
    assert (stacks_of(written), written.variables) == (stacks_of(played), played.variables)


@pytest.mark.slow
def test_a_written_dungeon_floor_still_greets_its_hero():
    game = load_game("dungeon")
    world = world_of(game, generate_level(game, 1), seed=8)
    assert stacks_of(world) == stacks_of(game.world(seed=1))
    assert "five floors down" in " ".join(pages_of(world))


def test_a_system_that_built_the_board_does_not_run_again():
    @system(Phase.START)
    def scatter(world):
        for kind in ("hero", "star"):
            world.place(kind, 1 + world.random.below(3), 1 + (kind == "star"))

    game = own_game(scatter, size=[5, 4])
    assert draw(world_of(game, generate_level(game, 2), seed=5)) == draw(game.world(seed=2))


def test_a_picture_that_fails_the_check_is_drawn_again():
    @generator(size=(3, 1))
    def sometimes(dice, width, height):
        return "@#*" if dice.chance(0.7) else "@.*"

    game = own_game(sometimes, generator="sometimes", check={"reachable": "star"})
    assert {generate_level(game, seed) for seed in range(5)} == {"@.*\n"}


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        ("@#*", "cannot be reached"),
        ("@?*", "draws with ?"),
        (None, "return a picture"),
        ("@...*", "at most 3 by 1"),
    ],
)
def test_a_faulty_generator_is_named(picture, message):
    @generator(size=(3, 1))
    def faulty(dice, width, height):
        return picture

    with pytest.raises(LoadError, match="faulty") as caught:
        generate_level(own_game(faulty, generator="faulty", check={"reachable": "star"}))
    assert message in str(caught.value)


def test_a_file_that_has_lost_its_picture_is_not_generated():
    for text in ("", '+++\ntitle = "Mine"\n+++\n'):
        assert [each.code for each in PACMAN.examine_text(text, "mine.txt")[1]] == ["no-level"]


@pytest.mark.slow
def test_the_endless_mode_has_a_new_maze_at_each_level_and_goes_back_in_time():
    play = Playthrough(PACMAN, PACMAN.read_levels(PACMAN.endless), seed=1)
    first, moment = draw(play.world), play.snapshot()
    play.world.status = "won"
    play.next_level()
    assert play.world.variables["level"] == 2 and draw(play.world) != first
    play.restore(moment)
    assert draw(play.world) == first
    play.restart(2)
    second = draw(play.world)
    play.restart(1)
    assert second != first == draw(play.world)
    for _ in range(30):
        play.step("left")
    save_replay(play, Path("r.json"))
    replay = open_replay(Path("r.json"))
    assert replay.difference(replay.start()) is None


def test_a_game_with_levels_of_its_own_does_not_inherit_the_endless_mode(write):
    assert load_game(write("a/game.toml", 'extends = "pacman"\nlevels = "#P.G#\\n"')).endless is None
    assert load_game(write("b/game.toml", 'extends = "pacman"')).endless == PACMAN.endless
