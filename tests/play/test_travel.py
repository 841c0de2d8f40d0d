import pickle

import pytest

from ecs_games import Playthrough, load_game
from ecs_games.components import Given, MessageLog, Player, Position
from ecs_games.loading.problems import LoadError
from ecs_games.play.history import History
from ecs_games.play.replay import open_replay, save_replay
from ecs_games.play.savegame import SaveWriter, load_save
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame
from ecs_games.testing import TestGame

GAME = """
levels = "levels/*.txt"
clock = "turn"
remember = true
lives = 3
variables = { keys = 0, greeted = 0 }
tags = ["lucky", "armed"]
components = { health = { hp = 5 } }
keys = { die = "x", again = "c" }
legend = { "#" = "wall", "@" = "hero", "k" = "key", "^" = "hat" }
rules = [
  { who = "hero", TRIGGER = "door", do = "go other" },
  { who = "hero", touches = "key", do = ["remove other", "keys +1", "self.hp -1", "give lucky for 9"] },
  { who = "hero", touches = "key", once = true, do = "score +1" },
  { who = "hero", when = "self.hp < 5", do = ["give armed", "score +10"] },
  { who = "hero", event = "arrived", do = "greeted +1" },
  { who = "hero", action = "die", do = ["lives -1", "respawn"] },
  { action = "again", do = ["lives -1", "restart"] },
]
[kinds]
wall = { collider = "solid" }
key = { look = "star" }
door = { look = "ring" }
hat = { attached = "hero" }
hero = { look = "face", player = true, health = true }
"""
HALL = '+++\nlegend.D = { kind = "door", leads = "cellar" }\n+++\n#^###\n#@kD#\n#####\n'
CELLAR = '+++\nlegend.D = { kind = "door", leads = "Hall" }\nneighbors.right = "yard"\n+++\n####\n#Dk \n####\n'
YARD = '+++\nneighbors.left = "cellar"\n+++\n###\n  #\n###\n'


@pytest.fixture
def world(write):
    def world(game=GAME, trigger="touches", hall=HALL):
        write("w/game.toml", game.replace("TRIGGER", trigger))
        for name, text in {"1-hall": hall, "cellar": CELLAR, "yard": YARD}.items():
            write(f"w/levels/{name}.txt", text)
        return TestGame(Playthrough("./w"))

    return world


def walk(game, words):
    for word in words.split():
        game.press(word)
        game.tick()
    return game.playthrough.level.stem, game.cell("hero")


@pytest.mark.parametrize("trigger", ["touches", "on"])
def test_a_door_leads_to_the_door_that_leads_back_and_is_not_set_off_again(world, trigger):
    game = world(trigger=trigger)
    assert walk(game, "right right") == ("cellar", (1, 1))
    assert walk(game, "up up") == ("cellar", (1, 1))
    assert walk(game, "right left") == ("1-hall", (3, 1))
    assert game.world.variables["greeted"] == 1


def test_the_hero_keeps_fields_gifts_and_what_is_attached(world):
    game = world()
    walk(game, "right right")
    [hero] = game.world.every("hero")
    assert game.value("hero.hp") == 4
    assert 0 < game.world.get(hero, Given).ticks_left["lucky"] < 9
    assert game.cell("hat") == (1, 0)
    walk(game, "up")
    assert game.world.variables["score"] == 10, "a `when` that held does not fire again"


@pytest.mark.parametrize(("remember", "keys_left", "keys_had"), [("true", 0, 2), ("false", 1, 0)])
def test_levels_and_variables_last_if_asked_to(world, remember, keys_left, keys_had):
    game = world(GAME.replace("remember = true", f"remember = {remember}"))
    walk(game, "right right right left")
    assert [game.world.count(each) for each in ("key", "hero", "hat")] == [keys_left, 1, 1]
    assert game.world.variables["keys"] == keys_had


@pytest.mark.parametrize(
    ("words", "arrival"),
    [
        ("go cellar at key", ("cellar", (2, 1))),
        ("go 'Cellar' at here", ("cellar", (1, 1))),
        ("go next at door", ("cellar", (1, 1))),
        ("go '{keys + 1: cellar|yard}' at here", ("yard", (1, 1))),
        ("go here", ("1-hall", (1, 1))),
    ],
)
def test_the_ways_of_naming_where_to_go(world, words, arrival):
    game = world(GAME.replace('["lives -1", "respawn"]', f'"{words}"'))
    assert walk(game, "die") == arrival


def test_go_here_takes_the_door_underfoot_there_and_back(world):
    game = world(GAME.replace('TRIGGER = "door", do = "go other"', 'action = "up", do = "go here"'))
    assert [walk(game, words)[0] for words in ("right right", "up", "up")] == ["1-hall", "cellar", "1-hall"]


def test_a_trail_comes_out_as_long_as_it_went_in(world):
    snake = GAME.replace("player = true,", 'player = true, trail = "tail",').replace("keys +1", "grow")
    game = world(snake + 'tail = { look = "ring" }')
    walk(game, "right right")
    assert game.world.count("tail") == 0
    assert walk(game, "right right")[0] == "cellar"
    assert game.world.count("tail") == 2


def test_one_level_file_is_checked_against_the_others(world, cli, write):
    world()
    assert cli("check", "w/levels/yard.txt").exit_code == 0
    write("w/levels/yard.txt", YARD.replace("cellar", "celar"))
    assert 'did you mean "cellar"' in cli("check", "w/levels/yard.txt").output


def test_edges_join_in_the_same_row(world):
    game = world()
    assert walk(game, "right right right right right") == ("yard", (0, 1))
    assert walk(game, "left") == ("cellar", (3, 1))


def test_restart_goes_back_to_how_the_level_was_entered(world):
    game = world()
    assert walk(game, "right right right again") == ("cellar", (1, 1))
    assert [game.value(each) for each in ("key", "keys", "hero.hp", "lives")] == [1, 1, 4, 2]


def test_respawn_is_at_the_door_with_lasting_gifts(world):
    game = world()
    assert walk(game, "right right right die up up") == ("cellar", (1, 1))
    assert [game.value(each) for each in ("armed", "lucky", "hero.hp", "key")] == [1, 0, 5, 0]


def test_undo_clones_and_replays_cross_levels(world, tmp_path):
    play, seen = world().playthrough, []
    history = History(play)
    for word in ["right", "right", "right", "left", "left"]:
        history.note()
        seen.append(play.world.digest())
        play.step(word)
        if play.between_levels:
            play.next_level()
    save_replay(play, tmp_path / "r.json")
    replay = open_replay(tmp_path / "r.json", "./w")
    assert replay.difference(replay.start()) is None
    twins = [play.clone(), pickle.loads(pickle.dumps(play))]
    while history.back():
        assert play.world.digest() == seen.pop()
    assert not play.journey.remembered
    for twin in twins:
        assert walk(TestGame(twin), "right")[0] == "cellar"
        assert twin.world.count("key") == 0


def test_a_level_with_no_player_can_be_tried_alone(world, tmp_path):
    world()
    watched = WatchedGame("./w", tmp_path / "w/levels/yard.txt")
    game = TestGame(Playthrough(watched.game, watched.levels))
    assert walk(game, "left left")[0] == "cellar"


@pytest.mark.parametrize(
    ("leads", "message"),
    [
        ("celar", 'no level "celar"; did you mean "cellar"?'),
        ("cellar dor", 'no place "dor"; did you mean "door"?'),
        ("yard key", 'the level "yard" has no key'),
    ],
)
def test_a_broken_link_is_found_on_loading(world, leads, message):
    with pytest.raises(LoadError, match=r"1-hall.txt:2:\d+: error: ") as raised:
        world(hall=HALL.replace("cellar", leads))
    assert message in str(raised.value)


def test_a_generated_hero_is_kept_through_a_win_and_floors_are_remembered(write):
    write(
        "d/game.toml",
        """
        size = [5, 5]
        clock = "turn"
        after_win = "loop"
        keep_player = true
        remember = true
        components = { health = { hp = 5 } }
        keys = { on = "x", back = "c" }
        rules = [
          { event = "start", do = ["spawn hero at random", "spawn coin at random"] },
          { who = "hero", action = "on", do = ["self.hp -1", "remove coin", "win"] },
          { action = "back", do = "go previous" },
        ]
        kinds = { hero = { player = true, health = true }, coin = { look = "star" } }
        """,
    )
    game = TestGame(Playthrough("./d"))
    walk(game, "back on on")
    assert [game.value(each) for each in ("level", "hero", "hero.hp", "coin")] == [3, 1, 3, 1]
    walk(game, "back")
    assert [game.value(each) for each in ("level", "hero", "hero.hp", "coin")] == [2, 1, 3, 0]


def test_a_games_own_names_come_first(write):
    write(
        "o/parts.py",
        """
        from ecs_games import effect, resource
        @resource
        class Remember:
            n: int = 0
        @resource
        class Neighbors:
            n: int = 0
        @effect
        def go(firing):
            firing.world.variables["score"] = firing.world.resource(Remember).n
        """,
    )
    write(
        "o/game.toml",
        """
        levels = "1.txt"
        remember = 7
        neighbors = 2
        tags = ["leads"]
        legend."@" = "hero"
        rules = [{ every = 0, do = "go" }]
        kinds.hero = { player = true, leads = true }
        """,
    )
    write("o/1.txt", "@ ")
    play = Playthrough(load_game("./o"))
    play.step()
    assert (play.score, play.is_one_world) == (7, False)
    assert {each.code for each in play.game.warnings} == {"hides-built-in"}
    assert play.world.query(Position, Player)


def test_the_console_goes_through_a_door_at_once_and_undoes_it(world, console):
    world()
    console.open(page := game_page(console, WatchedGame("./w")))
    for key in ("right", "right", "right"):
        console.tap(key)
    assert (page.play.level.stem, page.play.world.variables["keys"]) == ("cellar", 2)
    console.screen()
    console.tap("z")
    console.tap("z")
    assert page.play.level.stem == "1-hall"


def test_a_body_goes_through_doors_and_over_edges(world):
    game = world(GAME.replace('"turn"', '"real"').replace("player = true,", "player = true, body = true,"))
    game.hold("right")
    game.tick(180)
    assert (game.playthrough.level.stem, game.world.variables["keys"]) == ("yard", 2)


def test_a_world_is_continued_with_what_it_remembers(world):
    game = world()
    walk(game, "right right right")
    loaded = load_game("./w")
    again = TestGame(
        load_save(SaveWriter(loaded, loaded.levels).write(game.playthrough), loaded, loaded.levels)
    )
    assert walk(again, "again right left") == walk(game, "again right left") == ("1-hall", (3, 1))
    assert (again.world.count("key"), again.world.digest()) == (0, game.world.digest())


def test_an_agent_starts_each_episode_in_a_fresh_world(world):
    gym = pytest.importorskip("ecs_games.gym")
    env = gym.GameEnv(world().playthrough.game)
    for _ in range(2):
        env.reset(seed=0)
        infos = [env.step(env.actions.index("right"))[-1] for _ in range(3)]
        assert (infos[-1]["level"], infos[-1]["keys"]) == (2, 2)


def test_the_log_goes_on_from_level_to_level(world):
    notes = 'rules = [{ event = "start", do = "log \'Room {level}.\'" },'
    game = world(GAME.replace("rules = [", notes))
    assert walk(game, "right right right left")[0] == "1-hall"
    assert game.world.resource(MessageLog).entries == ("Room 1.", "Room 2.")


def test_a_misspelt_level_is_the_only_fault_reported(world):
    with pytest.raises(LoadError) as caught:
        world(hall=HALL.replace('"cellar"', '"celar"'))
    assert ['no level "celar"' in each.message for each in caught.value.problems] == [True]


def test_saving_a_room_with_no_player_lays_it_out_again_with_one(world, console, write):
    world()
    console.open(page := game_page(console, WatchedGame("./w"), seed=0))
    console.type("right right")
    console.wait(1)
    write("w/levels/cellar.txt", CELLAR.replace("#Dk ", "#Dkk "))
    console.wait(1)
    now = page.play
    assert (now.level.stem, now.world.count("key"), now.world.count("hero")) == ("cellar", 2, 1)


@pytest.mark.parametrize("after", ["2", '"1 + 1"'])
def test_an_after_that_has_passed_does_not_fire_when_the_hero_comes_back(world, after):
    game = world(GAME.replace("rules = [", f'rules = [{{ who = "hero", after = {after}, do = "lives +1" }},'))
    walk(game, "left left left right right up up up")
    lives = game.world.variables["lives"]
    assert walk(game, "right left up up")[0] == "1-hall"
    assert game.world.variables["lives"] == lives
