import pytest

from ecs_games import Game, LoadError, Look, Pack, Playthrough, component, load_game, system
from ecs_games.core.pack import STANDARD

HERO = 'levels = "@\\n"\nlegend."@" = "hero"\n'


def test_a_part_of_any_sort_reaches_the_world_and_no_other_game(write):
    parts = """
        from ecs_games.core.pack import Part
        class Spell(Part):
            sort = "spell"
        zap = Spell("zap", lambda: 7)
    """
    write("g/parts.py", parts)
    world = load_game(write("g/game.toml", HERO + "kinds.hero = {}")).world()
    assert world.pack.named("spell")["zap"]() == 7
    assert not STANDARD.named("spell")


def test_what_is_only_imported_is_not_the_games_own(write):
    write("g/parts.py", "from ecs_games.systems import *\nfrom ecs_games.components import *")
    write("g/more.py", "from ecs_games.core.pack import STANDARD")
    own = load_game(write("g/game.toml", HERO + "kinds.hero = {}")).layers.added[-1].pack
    assert (own.parts, own.components) == ({}, {})


def test_a_packs_kinds_lie_under_the_games(write):
    write("g/parts.py", "from ecs_games import Pack\npack = Pack('p', kinds='data/kinds.toml')")
    write("g/data/kinds.toml", 'lives = 9\nvariables.gold = 4\nkinds.hero.look = "star red"')
    world = load_game(write("g/game.toml", HERO + 'kinds.hero.look.color = "blue"')).world()
    look = world.kinds["hero"].find(Look)
    assert (look.shape, look.color, world.variables["gold"], world.variables["lives"]) == ("star", "blue", 4, 1)


@pytest.mark.parametrize("held", ["from extra import pack", "import extra\nmine = Pack('mine', extra.pack)"])
def test_kinds_are_found_beside_the_module_that_made_the_pack(write, install, held):
    write("site/extra/__init__.py", "from ecs_games import Pack\npack = Pack('p', kinds='kinds.toml')")
    write("site/extra/kinds.toml", 'kinds.hero.look = "star"')
    install("")
    write("g/kinds.toml", 'kinds.hero.look = "box"')
    write("g/parts.py", f"from ecs_games import Pack\n{held}")
    assert load_game(write("g/game.toml", HERO)).world().kinds["hero"].find(Look).shape == "star"


def test_a_missing_kinds_file_is_named(write):
    write("g/parts.py", "from ecs_games import Pack\npack = Pack('p', kinds='none.toml')")
    with pytest.raises(LoadError, match=r'none.toml:1:1: error: there is no such file; .* pack "p"'):
        load_game(write("g/game.toml", HERO))


def test_a_game_in_python_takes_a_pack():
    @component
    class Purse:
        coins: int = 0

    @system()
    def pay(world):
        world.variables["score"] += sum(purse.coins for _, purse in world.query(Purse))

    pack = Pack("money", pay, kinds={"hero": [Purse(3)]})
    play = Playthrough(Game("g", levels="@\n", legend={"@": "hero"}, parts=[pack, pay]))
    play.step()
    assert play.score == 3


def test_a_rule_may_await_a_packs_signal():
    rules = [{"event": "bell", "do": "win"}]
    assert Game("g", rules=rules, parts=[Pack("bells", signals=["bell"])]).warnings == []
    with pytest.raises(LoadError, match='no signal "bell"'):
        Game("g", rules=rules)
