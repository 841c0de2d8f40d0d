import esper
import pytest

from ecs_games import Phase, Restructured, Touched, World, system
from ecs_games.core.schedule.system import as_system, stand_in_for
from ecs_games.systems import movement


def plain(world):
    pass


def test_a_system_is_an_ordinary_one_of_the_rules_phase_by_default():
    made = system()(plain)
    assert (made.phase, made.while_frozen, made.last, made.each_cell) == (Phase.RULES, False, False, False)
    assert (made.built_in, movement.built_in) == (False, True)


@pytest.mark.parametrize(
    ("options", "while_frozen"),
    [({"while_frozen": True}, True), ({"on": Touched}, True), ({"on": Restructured}, False)],
)
def test_a_system_on_an_event_runs_in_a_freeze_and_one_on_a_change_waits(options, while_frozen):
    assert system(**options)(plain).while_frozen == while_frozen


def test_other_systems_are_named_by_a_string_a_system_or_a_function():
    assert system(before=["steering", movement, plain])(plain).before == ("steering", "movement", "plain")
    assert system(after=plain)(plain).after == ("plain",)


class Note(esper.Processor):
    def __init__(self, word="stand-in"):
        self.word = word

    def process(self, word=None):
        esper.create_entity(self.word if word is None else word)


class EarlyNote(Note):
    phase = Phase.INPUT


def test_a_processor_may_name_its_own_phase():
    assert [as_system(each, Phase.MOVE).phase for each in (Note(), EarlyNote())] == [Phase.MOVE, Phase.INPUT]


@pytest.mark.parametrize(
    ("added", "words"), [(Note("own"), ["own"]), (EarlyNote("other"), ["other", "stand-in"])]
)
def test_a_stand_in_runs_until_the_game_adds_a_processor_of_its_class(added, words):
    world = World(systems=[stand_in_for(Note)])
    world.step()
    world.schedule.add(added)
    world.step()
    assert [word for _, word in world.query(str)] == ["stand-in", *words]


async def waits(world):
    pass


@pytest.mark.parametrize(
    ("function", "words"), [(lambda world, dt: None, "wrong parameters"), (waits, "async")]
)
def test_a_function_that_cannot_be_run_as_a_system_is_refused(function, words):
    with pytest.raises(TypeError, match=words):
        system()(function)
