import base64
import json
import random
import shutil
import zlib
from contextlib import nullcontext
from pathlib import Path

import pytest

from ecs_games import Look, Playthrough, load_game
from ecs_games.core.errors import GameError
from ecs_games.loading.finding import game_names
from ecs_games.play.inputs import inputs_of
from ecs_games.play.savegame import SaveWriter, load_save

SAMPLES = Path(__file__).parents[1] / "formats"
PYTHON_GAMES = SAMPLES / "0.1.0/python"


def wander(play, seed, ticks):
    dice, inputs = random.Random(seed), inputs_of(play)
    commands = list(inputs.pointer_commands()) if inputs.only_pointer else play.actions
    for tick in range(ticks):
        play.step(*[dice.choice(commands)] * (play.world.rate == 1 or tick % 10 == 0))


def saved(play, quick=False):
    return SaveWriter(play.game, play.levels).write(play, quick)


def unpacked(packed):
    return json.loads(zlib.decompress(base64.b64decode(packed)))


@pytest.mark.slow_except("sokoban", "snake", "2048", "cellar")
@pytest.mark.parametrize("name", [*game_names(), *sorted(PYTHON_GAMES.iterdir())], ids=lambda n: Path(n).name)
def test_a_loaded_game_goes_on_as_if_never_left(name):
    play, game = Playthrough(name, seed=3), load_game(name)
    ticks = 150 if play.world.rate > 1 else 6
    wander(play, 1, ticks)
    packed = saved(play)
    assert unpacked(packed)["state"] or not play.game.shipped, "a shipped game need not be played again"
    again, quick = (load_save(each, game, game.levels) for each in (packed, saved(play, quick=True)))
    assert (quick.world.digest(), quick.inputs) == (play.world.digest(), play.inputs)
    for each in (play, again):
        wander(each, 2, ticks)
    assert (again.world.digest(), again.inputs) == (play.world.digest(), play.inputs)


def test_what_is_not_plain_data_is_played_again(write):
    write(
        "g/parts.py",
        """
        from fractions import Fraction
        from ecs_games import Phase, resource, system
        @resource
        class Share:
            part: object = None
        @system(Phase.RULES)
        def halve(world):
            world.resource(Share).part = Fraction(1, world.tick + 1)
        """,
    )
    write("g/game.toml", "size = [3, 3]")
    play = Playthrough("./g")
    wander(play, 0, 30)
    assert unpacked(saved(play))["state"] is None
    assert load_save(saved(play), play.game, play.levels).world.digest() == play.world.digest()


SHARING = """
from dataclasses import dataclass, field
from ecs_games import Phase, component, system

@dataclass
class Purse:
    coins: int = 0

@component
class Holder:
    held: object = None

@system(Phase.RULES)
def share(world):
    if not world.query(Holder):
        shared = {made}
        world.spawn(Holder(shared))
        world.spawn(Holder(shared))
    held = world.query(Holder)[0][1].held
    {change}
"""


@pytest.mark.parametrize(
    ("made", "change"),
    [
        ("[]", "held.append(world.tick)"),
        ("{}", "held[world.tick] = 1"),
        ("set()", "held.add(world.tick)"),
        ("Purse()", "held.coins += 1"),
        ("([],)", "held[0].append(world.tick)"),
    ],
)
def test_what_two_entities_share_is_still_shared_after_a_load(write, made, change):
    write("g/parts.py", SHARING.format(made=made, change=change))
    write("g/game.toml", "size = [3, 3]")
    play = Playthrough("./g")
    wander(play, 0, 3)
    again = load_save(saved(play), play.game, play.levels)
    for each in (play, again):
        wander(each, 0, 3)
    first, second = (holder.held for _, holder in again.world.query(again.world.component_types["holder"]))
    assert (first == second, again.world.digest()) == (True, play.world.digest())


def changed(play, change, without=()):
    save = {key: value for key, value in (unpacked(saved(play)) | change).items() if key not in without}
    return base64.b64encode(zlib.compress(json.dumps(save).encode())).decode()


def test_a_state_that_no_longer_fits_is_played_again():
    play = Playthrough("2048", seed=3)
    wander(play, 1, 5)
    again = load_save(changed(play, {"state": {"table": [["class", "Renamed"]]}}), play.game, play.levels)
    assert (again.world.digest(), again.inputs) == (play.world.digest(), play.inputs)


@pytest.fixture
def keys():
    """On the second of `@kE` and `@k  E`, with both keys."""
    shutil.copytree(SAMPLES / "0.2.0/mygame", "g")
    play = Playthrough("./g", seed=7, room=(9, 8))
    for _ in range(3):
        play.step("right")
    return play


def loaded_after(packed, file="game.toml", old="", new="", **options):
    text = Path("g", file).read_text()
    assert old in text
    Path("g", file).write_text(text.replace(old, new, 1))
    game = load_game("./g")
    return load_save(packed, game, game.levels, **options)


@pytest.mark.parametrize("change", [{"digest": "0"}, {"tick": 2}, {"edition": {}}], ids=str)
def test_a_save_that_does_not_come_out_the_same_is_refused(keys, change):
    with pytest.raises(GameError, match="has changed"):
        load_save(changed(keys, change), keys.game, keys.levels)


def test_a_damaged_save_is_refused(keys):
    changes = [{"room": each} for each in ([0], [0, 3], [3, 0], [3, 5000], [3, 1.5])]
    changes += [{key: each} for key in ("first", "number") for each in (0, "1")]
    changes += [{"seed": None}, {"tick": "3"}, {"inputs": 7}, {"inputs": [7]}]
    changes += [{"arrival": each} for each in ([], ["0", {}, [], False], [0, {"score": "1"}, [], False])]
    changes += [{"arrival": [0, [], [], False]}]
    whole = saved(keys)
    for text in (
        *(changed(keys, each) for each in changes),
        whole[:-8],
        "?",
        "AAAA",
        f"{whole[:8]}!{whole[8:]}",
    ):
        with pytest.raises(GameError, match="damaged"):
            load_save(text, keys.game, keys.levels)


def test_a_save_that_is_over_the_limit_is_neither_written_nor_read(keys, monkeypatch):
    packed = saved(keys)
    monkeypatch.setattr("ecs_games.play.savegame._MOST_UNPACKED", 100)
    with pytest.raises(GameError, match="too large"):
        saved(keys)
    with pytest.raises(GameError, match="damaged"):
        load_save(packed, keys.game, keys.levels)


@pytest.mark.parametrize("quick", [False, True])
def test_a_loaded_game_waits_to_be_played_and_knows_how_it_began(keys, quick):
    play = loaded_after(saved(keys, quick))
    assert (play.state, play.seed, play.first, play.room, play.number) == ("preview", 7, 1, (9, 8), 2)
    assert play.journey.arrival == keys.journey.arrival


@pytest.mark.parametrize("quick", [False, True])
def test_a_game_that_is_saved_between_levels_goes_on_to_the_next(keys, quick):
    play = Playthrough(keys.game, seed=7)
    for _ in range(2):
        play.step("right")
    before = saved(play, quick)
    play.next_level()
    for packed in (before, saved(play, quick)):
        again = loaded_after(packed)
        again.step("right")
        assert again.world.digest() == keys.world.digest()


def test_a_whole_save_needs_no_commands_and_a_quick_one_needs_no_present(keys):
    assert unpacked(SaveWriter(keys.game, keys.levels).write(keys))["digest"] == keys.world.digest()
    assert loaded_after(changed(keys, {"inputs": []})).world.digest() == keys.world.digest()
    assert unpacked(saved(keys, quick=True))["state"]["snapshots"] == [None, None]


def test_quick_saves_follow_the_players_from_room_to_room():
    shutil.copytree(SAMPLES / "0.2.0/progress/manor", "g")
    play = Playthrough("./g")
    writer = SaveWriter(play.game, play.levels)
    for move in ("left", "left", "left", "left", "right", "right", "right"):
        play.step(move)
        if play.between_levels:
            play.next_level()
        packed = writer.write(play, quick=True)
        again = load_save(packed, play.game, play.levels)
        assert again.world.digest() == play.world.digest()
        assert list(again.journey.remembered) == list(play.journey.remembered)
        assert len(unpacked(packed)["state"]["left"]) == len(play.journey.remembered)


@pytest.mark.parametrize("quick", [False, True])
def test_new_art_is_worn_and_new_rules_are_refused(keys, quick):
    packed = saved(keys, quick)
    world = loaded_after(packed, old='"face"', new='"ghost"').world
    assert (world.digest(), world.get(world.every("hero")[0], Look).shape) == (keys.world.digest(), "ghost")
    with pytest.raises(GameError):
        loaded_after(packed, old="keys > 0", new="keys > 5")


def test_new_art_is_worn_in_a_save_that_cannot_be_played_again(keys):
    world = loaded_after(changed(keys, {"inputs": []}), old='"face"', new='"ghost"').world
    assert world.get(world.every("hero")[0], Look).shape == "ghost"


def test_new_python_must_play_the_same(keys, write):
    whole, quick = saved(keys), saved(keys, quick=True)
    system = "from ecs_games import Phase, system\n@system(Phase.RULES)\ndef pay(world):\n    "
    write("g/pay.py", system + "world.variables['score'] += 0")
    play = loaded_after(whole)
    assert unpacked(saved(play, quick=True))["digest"] == keys.world.digest()
    with pytest.raises(GameError):
        loaded_after(quick)
    with pytest.raises(GameError):
        loaded_after(whole, "pay.py", "+= 0", "+= 1")


@pytest.mark.parametrize(("name", "text_is_same"), [("./g", True), ("./g", False), ("2048", False)])
def test_rules_that_are_only_described_anew_spoil_no_save(keys, name, text_is_same):
    """A later engine may do so with any game, and a later release may reword a shipped one."""
    play = Playthrough(name)
    play.step("right")
    prints = unpacked(saved(play))["edition"]
    prints["levels"]["1"]["rules"] = "another"
    packed = changed(play, {"edition": prints | ({} if text_is_same else {"text": "another"})})
    with nullcontext() if text_is_same or play.game.shipped else pytest.raises(GameError):
        assert load_save(packed, play.game, play.levels).world.digest() == play.world.digest()


def test_a_save_from_version_0_2_is_restored_only_in_the_same_game_and_otherwise_replayed(keys):
    newer, text = ("edition", "arrival", "level", "blueprints"), unpacked(saved(keys))["edition"]["text"]
    play = loaded_after(changed(keys, {}, newer), text_fingerprint="another")
    assert play.journey.arrival == keys.journey.arrival
    with_no_commands = changed(keys, {"inputs": []}, newer)
    play = loaded_after(with_no_commands, text_fingerprint=text)
    assert (play.world.digest(), play.at_level_start().score) == (keys.world.digest(), 20)
    with pytest.raises(GameError):
        loaded_after(with_no_commands, text_fingerprint="another")


def test_a_quick_save_does_not_play_the_levels_before_its_own(keys):
    play = loaded_after(saved(keys, quick=True), "levels/1-hall.txt", "@kE", "@   kE")
    assert play.world.digest() == keys.world.digest()


@pytest.fixture
def manor():
    """In the cellar, with a hero of a kind that only the hall defines."""
    shutil.copytree(SAMPLES / "0.2.0/progress/manor", "g")
    hall = Path("g/levels/1-hall.txt")
    hall.write_text(hall.read_text().replace("+++", '+++\nkinds.hero.look = "face red"', 1))
    play = Playthrough("./g")
    for _ in range(3):
        play.step("left")
    return play


def test_a_world_is_loaded_from_its_state_or_else_played_again_from_its_first_room(manor):
    for change in ({"inputs": []}, {"state": None}):
        play = loaded_after(changed(manor, change))
        assert (play.world.digest(), play.journey.arrival) == (manor.world.digest(), manor.journey.arrival)


def test_a_player_from_a_level_that_is_not_remembered_is_saved_with_its_kind(manor):
    text = Path("g/game.toml").read_text()
    Path("g/game.toml").write_text(text.replace("remember = true", "keep_player = true"))
    play = Playthrough("./g")
    for _ in range(3):
        play.step("left")
    assert loaded_after(changed(play, {"inputs": []})).world.digest() == play.world.digest()


def test_new_art_reaches_the_rooms_and_the_restart_of_a_quick_save(manor):
    play = loaded_after(saved(manor, quick=True), old="wall slate", new="brick red")
    restarted = play.at_level_start()
    for move in ("right", "right"):
        play.step(move)
    walls = [each.world.get(each.world.every("wall")[0], Look).shape for each in (restarted, play)]
    assert (walls, restarted.number, play.number) == (["brick", "brick"], 2, 1)
    assert restarted.world.digest() == manor.at_level_start().world.digest()


def test_a_world_from_version_0_2_is_taken_to_have_been_entered_by_its_players(manor):
    text = unpacked(saved(manor))["edition"]["text"]
    play = loaded_after(changed(manor, {"inputs": []}, ("edition", "arrival", "level")), text_fingerprint=text)
    arrival = play.journey.arrival
    assert (arrival.tick, arrival.variables["keys"], arrival.with_players) == (2, 0, True)


def test_new_art_gives_back_nothing_but_looks(write):
    rules = 'rules = [{ who = "hero", moves = true, do = "take fresh" }]'
    hero = 'kinds.hero = { look = "face", player = true, fresh = true }'
    write(
        "g/game.toml",
        f'clock = "turn"\nlevels = "@ @\\n"\nlegend."@" = "hero"\ntags = ["fresh"]\n{rules}\n{hero}',
    )
    play = Playthrough("./g")
    play.step("right")
    world = loaded_after(saved(play, quick=True), old='"face"', new='"ghost"').world
    assert (world.count("fresh"), world.digest()) == (1, play.world.digest())
