import enum
import json
import sys
from collections import Counter, deque, namedtuple
from dataclasses import dataclass, field, is_dataclass

import pytest

from ecs_games import Look, Position, Velocity
from ecs_games.play.plain_data import NotPlainError, Reader, Writer, state_classes


@dataclass
class Purse:
    coins: object
    notes: list = field(default_factory=list)
    colour: str = "red"


@dataclass(frozen=True)
class Sealed:
    held: object = None


@dataclass
class Empty:
    pass


SWORD = object()
DEFINITIONS = {"purse": Purse, "sealed": Sealed, "empty": Empty, "sword": SWORD}


def round_trip(value):
    writer = Writer(DEFINITIONS)
    written, table = json.loads(json.dumps([writer.write(value), writer.table]))
    return Reader(DEFINITIONS, table).read(written)


@pytest.mark.parametrize(
    "value",
    [
        [None, True, False, 0, -7, 1.0, 0.1, float("inf"), "", "Łódź", "row"],
        [2**53, 2**53 + 1, -(2**64) - 171, 1 << 3844],
        [(), [], {}, set(), frozenset(), deque()],
        [(1, [2]), {3}, frozenset({4}), deque([5, 6])],
        {"b": 1, (2, 3): {"a": None}, 4: [5]},
        ["row", 0],
        [Position(3, -4), Look("star", "gold"), Velocity(speed=2.5), Look, SWORD],
        [Purse(3, [Sealed((1, 2))], "blue"), Empty()],
    ],
    ids=["scalars", "large", "empty", "collections", "dict", "like a tag", "built in", "own"],
)
def test_a_value_comes_back_with_its_types_and_order(value):
    assert repr(round_trip(value)) == repr(value)


def test_only_a_number_that_a_float_cannot_hold_is_written_as_text():
    assert Writer({}).write((2**53, -(2**53) - 1)) == ["tuple", 2**53, ["int", "-20000000000001"]]


def test_a_frozen_value_is_written_once_and_is_still_one_object():
    look, sealed = Look("star"), Sealed([1])
    a, b, c, d = round_trip([look, look, sealed, sealed])
    assert (a is b, c is d, a, c) == (True, True, look, sealed)


def test_what_cannot_change_may_be_shared():
    shared = [(1, 2), frozenset({3}), Empty()]
    assert round_trip([*shared, *shared]) == shared * 2


def with_an_extra_attribute():
    purse = Purse(1)
    purse.secret = 2
    return purse


def containing_itself():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    "value",
    [
        b"bytes",
        Counter("aab"),
        deque([1], maxlen=3),
        namedtuple("Pair", "a b")(1, 2),
        enum.IntEnum("Suit", "HEARTS").HEARTS,
        print,
        type("Look", (), {}),
        with_an_extra_attribute(),
        containing_itself(),
        *([each, each] for each in ([], {}, set(), deque(), Purse(1, ()))),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_that_would_come_back_changed_is_refused(value):
    with pytest.raises(NotPlainError):
        Writer(DEFINITIONS).write(value)


def test_sharing_is_noticed_inside_a_games_frozen_class_and_past_a_built_in_one():
    shared = []
    for value in ([Sealed(shared), shared], [shared, Look("star"), shared]):
        with pytest.raises(NotPlainError):
            Writer(DEFINITIONS).write(value)


def test_a_field_that_was_added_since_takes_its_default_or_else_is_refused():
    reader = Reader(DEFINITIONS, [])
    assert reader.read(["new", ["fixture", "purse"], {"coins": 4, "since removed": 1}]) == Purse(4)
    with pytest.raises(ValueError, match="Purse has no coins"):
        reader.read(["new", ["fixture", "purse"], {"colour": "blue"}])


@pytest.mark.parametrize(
    "data", [["dict", 1], ["position", 1], ["position", "1", 2], ["int", 7], ["row", "0"], ["bytes"], [], {}]
)
def test_damaged_data_is_refused(data):
    with pytest.raises(ValueError, match=r"unknown|shorter"):
        Reader({}, []).read(data)


@pytest.mark.parametrize("name", ["Path", "World", "go", "pathlib:Path"])
def test_only_dataclasses_of_the_state_can_be_named(name):
    with pytest.raises(ValueError, match="unknown"):
        Reader({}, [["class", name]])


def test_no_two_classes_of_the_state_share_a_name():
    homes = {each.__module__ for each in state_classes().values()}
    members = [each for home in homes for each in vars(sys.modules[home]).values() if isinstance(each, type)]
    own = {each for each in members if is_dataclass(each) and each.__module__ in homes}
    assert own == set(state_classes().values())
