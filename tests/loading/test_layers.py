import pytest

from ecs_games import Playthrough, load_game

HERO = 'levels = "@\\n"\nlegend."@" = "hero"\n'
PARTS = """
from ecs_games import *

@component
class Purse:
    coins: int = 1

@system()
def pay(world):
    world.variables["score"] += world.query(Purse)[0][1].coins

@effect
def bonus(firing):
    firing.world.variables["score"] += 10
"""
KINDS = "kinds.hero.purse = 3\n"


def score(game):
    play = Playthrough(game)
    play.step()
    return play.score


@pytest.fixture(autouse=True)
def installed(write, install):
    write("site/extra/__init__.py", "")
    write("site/extra/money.py", PARTS + "pack = Pack('money', Purse, pay, bonus, kinds='kinds.toml')")
    write("site/extra/kinds.toml", KINDS)
    write("site/extra/bank/game.toml", HERO + KINDS)
    write("site/extra/bank/parts.py", PARTS)
    write("site/extra/made/a.txt", "@")
    made = "game = Game('m', levels='*.txt', legend={'@': 'hero'}, kinds={'hero': [Purse(3)]}, parts=[pay])"
    write("site/extra/made/__init__.py", PARTS + made)
    install("""
        [ecs_games.packs]
        money = extra.money:pack
        junk = extra.money:pay
        broken = extra.none:pack
        [ecs_games.games]
        bank = extra.bank
        made = extra.made:game
    """)


@pytest.mark.parametrize(
    "text",
    [
        HERO + 'borrow = "money"',
        HERO + 'borrow = ["money", "money"]',
        HERO + 'borrow = "bank"',
        HERO + 'borrow = "made"',
        'extends = "bank"',
        'extends = "made"',
        'extends = "bank"\nborrow = "bank"',
    ],
)
def test_what_is_installed_brings_its_kinds_and_its_python_once(write, text):
    assert score(write("g/game.toml", text)) == 3


def test_an_installed_pack_is_never_taken_unasked(faults):
    assert 'no component "purse"' in faults(HERO + KINDS)[0]


def test_a_games_own_name_wins_over_a_borrowed_one(write):
    game = write("g/game.toml", HERO + 'borrow = "money"\nrules = [{ event = "start", do = "bonus" }]')
    assert score(game) == 13
    write("g/parts.py", "from ecs_games import *\n@effect\ndef bonus(firing): ...")
    assert score(game) == 3


def test_the_fingerprint_covers_an_installed_games_python(write):
    game = write("g/game.toml", 'extends = "bank"')
    before = load_game(game).fingerprint
    write("site/extra/bank/parts.py", PARTS + "x = 1")
    assert load_game(game).fingerprint != before


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('borrow = "monet"', 'did you mean "money"?'),
        ('extends = "money"', 'write borrow = "money"'),
        ('borrow = "junk"', "must offer a Pack"),
        ('borrow = "broken"', "cannot be loaded"),
    ],
)
def test_what_cannot_be_borrowed_is_explained(faults, text, words):
    assert words in faults(text)[0]
