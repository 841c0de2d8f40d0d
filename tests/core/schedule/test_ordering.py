import json

import pytest

from ecs_games import RIGHT, Game, Phase, Playthrough, Position, Velocity, World, system
from ecs_games.core.pack import STANDARD
from ecs_games.core.schedule.ordering import OrderError, arrange
from ecs_games.core.schedule.system import System
from ecs_games.systems import SYSTEMS, render, steering

HERO = 'levels = "@\\n"\nlegend."@" = "hero"\nkinds.hero.player = true\n'


def named(name, phase=None, **options):
    def function(world, canvas=None):
        world.variables[name] = world.variables.get(name, 0) + 1

    function.__name__ = name
    return system(phase, **options)(function)


def order(*own, without=()):
    """A game's own systems are in capitals."""
    arranged = arrange([*STANDARD.all(System), *own], without=without)
    return [each.name if each.built_in else each.name.upper() for each in arranged]


def around(name, names):
    at = names.index(name)
    return names[at - 1], names[at + 1]


@pytest.mark.parametrize(
    ("phase", "options", "neighbours"),
    [
        (Phase.THINK, {"before": "steering"}, ("ghost_targeting", "steering")),
        (None, {"before": steering}, ("ghost_targeting", "steering")),
        (None, {"after": steering}, ("steering", "march")),
        (None, {"before": ["steering", "ghost_targeting"]}, ("leave_house", "ghost_targeting")),
        (None, {"after": "rules"}, ("rules", "cross_edges")),
        (None, {"after": "ghost_targeting", "before": "steering"}, ("ghost_targeting", "steering")),
        (Phase.COLLIDE, {"after": "movement", "before": "collision"}, ("body_contacts", "collision")),
        (None, {"replaces": "steering"}, ("ghost_targeting", "march")),
        (Phase.INPUT, {"replaces": steering}, ("ghost_targeting", "march")),
        (None, {"replaces": "rules"}, ("clear_matches", "cross_edges")),
    ],
)
def test_before_after_and_replaces_place_a_system_and_move_no_other(phase, options, neighbours):
    names = order(named("mine", phase, **options))
    assert around("MINE", names) == neighbours
    assert [each for each in names if each != "MINE"] == [each for each in order() if each in names]
    assert len(names) == len(order()) + ("replaces" not in options)


def test_own_systems_may_name_one_another_in_any_order():
    own = named("c", after="b"), named("a", before="b"), named("b", after="steering"), named("d", after="b")
    names = order(*own)
    assert names.index("steering") < names.index("B")
    assert [each for each in names if each.isupper()] == ["A", "B", "C", "D"]


@pytest.mark.parametrize("name", ["mine", "steering", "portals", "player_input", "expire_given"])
@pytest.mark.parametrize(
    ("phase", "follows"),
    [
        (Phase.INPUT, "body_input"),
        (Phase.THINK, "slip_past_corners"),
        (Phase.MOVE, "evolve"),
        (Phase.COLLIDE, "collision"),
        (Phase.RULES, "clear_matches"),
    ],
)
def test_a_plain_system_runs_after_the_built_in_ones_whatever_it_is_called(name, phase, follows):
    names = order(named(name, phase))
    assert around(name.upper(), names)[0] == follows
    assert [each for each in names if each.islower()] == order()


def test_a_replacement_may_have_the_name_that_it_replaces():
    names = order(named("movement", replaces="movement"), named("dust", after="movement"))
    assert (around("DUST", names), "movement" in names) == (("MOVEMENT", "dropping"), False)


def test_a_name_means_the_games_own_system_if_a_built_in_one_has_it_too():
    assert around("NEXT", order(named("fall", Phase.INPUT), named("next", after="fall")))[0] == "FALL"


def test_a_replacement_may_be_replaced():
    names = order(named("c", replaces="b"), named("b", replaces="a"), named("a", replaces="steering"))
    assert around("C", names) == ("ghost_targeting", "march")
    assert [each for each in names if each.isupper()] == ["C"]


@pytest.mark.parametrize(
    ("own", "without", "left"),
    [
        (named("mine", replaces="movement"), ["movement"], ["MINE"]),
        (named("mine", replaces="movement"), ["mine"], []),
        (named("movement", Phase.MOVE), ["movement"], ["MOVEMENT"]),
        (named("mine", after="movement"), ["movement"], ["MINE"]),
        (named("mine"), ["mine"], ["movement"]),
    ],
)
def test_switching_a_system_off_leaves_its_replacement_and_followers_on(own, without, left):
    assert [each for each in order(own, without=without) if each.isupper() or each == "movement"] == left


def test_a_replacement_runs_and_the_replaced_does_not():
    world = World(systems=[*SYSTEMS, named("mine", replaces="movement")])
    mover = world.spawn(Position(), Velocity(RIGHT, 60))
    world.step(), world.step()
    assert (world.variables["mine"], world.get(mover, Position).x) == (2, 0)


@pytest.mark.parametrize(("without", "score"), [([], 10), (["collision"], 0)])
def test_a_game_file_switches_a_system_off(play, without, score):
    game = play("pacman", f"+++\nwithout_systems = {json.dumps(without)}\n+++\n#.#.P#")
    game.tick(30)
    assert (game.cell("pacman"), game.score) == ((3, 0), score)


def test_render_can_be_replaced():
    @system(replaces="render")
    def dots(world, canvas):
        for entity in world.every("keeper"):
            canvas.circle(*canvas.where(entity), 1)

    world = Playthrough(Game("plain", extends="sokoban", levels="#@$.#\n", parts=[dots])).world
    for each in (world, world.clone()):
        assert (render(each).sprites(), render(each).overlays) == ([], ((1, 0, 1, "white"),))


def test_a_system_that_is_refused_leaves_the_world_as_it_was(world):
    with pytest.raises(OrderError):
        world.schedule.add(named("lost", after="nothing"))
    world.schedule.add(named("found"))
    world.step()
    assert world.variables["found"] == 1


@pytest.mark.parametrize(
    ("first", "second", "lines", "words"),
    [
        ("", "before='stering'", [4], 'no system "stering"; did you mean "steering"?'),
        ("replaces='movment'", "", [2], 'did you mean "movement"?'),
        ("before='b'", "before='a'", [2, 4], "would run in a circle"),
        ("", "after='b'", [4], "circle: b before b"),
        ("", "after='steering', before='ghost_targeting'", [4], "would run in a circle"),
        ("replaces='b'", "replaces='a'", [2], "replaces itself"),
        ("replaces='movement'", "replaces='movement'", [4], "a already replaces movement"),
        ("", "Phase.RULES, before='steering'", [4], "give it Phase.THINK"),
        ("Phase.INPUT, after='movement'", "", [2], "give it Phase.MOVE"),
        ("", "replaces='render'", [4], "write def b(world, canvas)"),
    ],
)
def test_check_reports_an_impossible_order(write, cli, first, second, lines, words):
    python = (
        f"from ecs_games import *\n@system({first})\ndef a(world): ...\n@system({second})\ndef b(world): ..."
    )
    write("g/parts.py", python)
    [problem] = json.loads(cli("check", write("g/game.toml", HERO), "--json").stdout)[0]["problems"]
    assert (problem["file"][-8:], problem["code"]) == ("parts.py", "bad-order")
    assert problem["line"] in lines and words in problem["message"]


def test_switching_off_an_unknown_system_is_a_located_error(faults):
    [message] = faults(HERO + 'without_systems = ["colision"]')
    assert message.startswith("game.toml:4:20") and 'did you mean "collision"?' in message


def test_a_system_may_name_or_replace_a_built_in_one_that_the_world_lacks():
    world = World(systems=[named("late", after="rules"), named("mine", replaces="movement")])
    assert [(each.name, each.phase) for each in world.schedule.systems] == [
        ("mine", Phase.MOVE),
        ("late", Phase.RULES),
    ]


def test_systems_that_follow_the_same_one_keep_their_declared_order():
    own = [named(name, after="steering") for name in "abc"]
    names = order(*own)
    assert names[names.index("steering") :][:5] == ["steering", "A", "B", "C", "march"]


def test_a_chain_of_afters_stays_together_however_it_is_declared():
    names = order(
        named("d", after="c"), named("c", after="b"), named("b", after="a"), named("a", after="steering")
    )
    assert names[names.index("steering") :][:6] == ["steering", "A", "B", "C", "D", "march"]


def test_a_request_that_would_reorder_other_systems_is_refused():
    with pytest.raises(OrderError, match="circle"):
        arrange([named("a"), named("b"), named("between", after="b", before="a")])


def test_a_run_draws_with_a_system_that_takes_its_phase_from_render(world):
    @system(after="render")
    def dot(world, canvas):
        canvas.circle(1, 2, 3)

    assert (world.run(dot).overlays, world.tick) == (((1, 2, 3, "white"),), 0)


def test_a_replacement_for_a_last_system_is_last_too():
    [replacement] = arrange([named("tidy", last=True), named("mine", replaces="tidy")])
    assert replacement.last


def test_two_systems_that_name_each_other_leave_a_third_in_the_order():
    systems = [named("b", Phase.RULES, after="a"), named("a", Phase.RULES, before="b"), named("c")]
    assert [each.name for each in arrange(systems)] == ["a", "b", "c"]
