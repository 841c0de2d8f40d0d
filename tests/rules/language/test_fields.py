import pickle

import pytest

from ecs_games import GameError, Velocity

AT_START = {"event": "start"}


def test_a_field_is_read_and_written_on_whoever_has_it(game_of, seen):
    game = game_of("@25o", {"who": "hero", "touches": "tile", "do": ["other.n +self.x + 2", "self.n = 9"]})
    game.moves("r")
    assert (seen(game), game.value("hero.n")) == (".55o", 0)


def test_a_kind_before_the_dot_writes_to_all_of_them(game_of, seen):
    assert seen(game_of("123", AT_START | {"do": "tile.n *2"})) == "246"


def test_the_removed_can_still_be_asked(game_of):
    game = game_of("@7", {"who": "hero", "touches": "tile", "do": ["remove other", "score +other.n"]})
    game.moves("r")
    assert game.score == 7


def test_writing_x_moves_an_entity(game_of, seen):
    assert seen(game_of("o..", AT_START | {"who": "stone", "do": "self.x +2"})) == "..o"


def test_a_built_in_field_is_held_to_its_range(game_of):
    kinds = {"stone": {"velocity": 0}}
    game = game_of(
        "o", AT_START | {"do": "stone.speed = 1"}, {"action": "go", "do": "stone.speed = -4"}, kinds=kinds
    )
    assert game.world.get(game.entity("stone"), Velocity).speed == 1
    game.press("go")
    with pytest.raises(GameError, match="speed cannot be -4"):
        game.tick()


def test_a_clash_is_settled_by_naming_the_component(game_of):
    settings = {
        "components": {"value": {"n": 1}, "age": {"n": 5}},
        "kinds": {"stone": {"value": 2, "age": True}},
    }
    game = game_of("o", AT_START | {"do": "stone.age.n +stone.value.n"}, **settings)
    assert game.value("stone.age.n") == 7
    with pytest.raises(GameError, match=r"both value and age have a field n; write \.value\.n"):
        game.value("stone.n")


def test_an_expression_in_a_kind_is_worked_out_for_each_entity(game_of):
    kinds = {"stone": {"value": {"n": "x + 10 * y"}}, "ruby": {"value": "v"}}
    game = game_of("oo / .o", AT_START | {"do": ["v = 4", "spawn ruby at random"]}, kinds=kinds)
    assert (game.value("sum(stone.n)"), game.value("ruby.n")) == (12, 4)


def test_a_kind_that_is_given_works_its_expressions_out(game_of):
    game = game_of("..o", AT_START | {"do": "give boon to stone"}, kinds={"boon": {"value": "x + 5"}})
    assert game.value("stone.n") == 7


def test_a_python_component_has_fields_and_python_sees_those_of_the_file(write, play):
    write(
        "lamp/lamp.py",
        """
        from ecs_games import Phase, component, system

        @component(frozen=True)
        class Lamp:
            oil: int = 3

        @system(Phase.MOVE)
        def wear(world):
            for _, armour in world.query(world.component_types["armour"]):
                armour.dents += 1
        """,
    )
    write(
        "lamp/game.toml",
        """
        clock = "turn"
        levels = "@\\n"
        legend = { "@" = "hero" }
        components.armour = { dents = 0 }
        kinds.hero = { player = true, lamp = 10, armour = true }
        rules = [{ who = "hero", every = 1, do = "self.oil -self.dents" }]
        lose = "hero.dents == 3"
        """,
    )
    game = play("./lamp")
    game.tick(5)
    assert (game.value("hero.oil"), game.status) == (4, "lost")


def test_fields_are_in_snapshots_digests_and_pickles(game_of):
    game = game_of("1", {"action": "go", "do": "tile.n +1"})
    moment, digest = game.world.snapshot(), game.world.digest()
    value = game.world.get(game.entity("tile"), game.world.component_types["value"])
    value.n = 5
    assert game.world.digest() != digest
    assert pickle.loads(pickle.dumps(value)) == value
    game.world.restore(moment)
    assert (game.value("tile.n"), game.world.digest()) == (1, digest)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ("health = { hp = 1.5 }", "count in tenths"),
        ("health = { x = 1 }", "already has a meaning"),
        ('health = { "hit points" = 1 }', "one word"),
        ("health = 3", "table"),
    ],
)
def test_a_bad_declaration_is_refused(faults, declared, message):
    said = faults(f"size = [2, 2]\n[components]\n{declared}\n")[0]
    assert said.startswith("game.toml:3:")
    assert message in said


@pytest.mark.parametrize(("seconds", "ticks"), [(0, 3), (5, 7)])
def test_a_lifetime_that_is_set_counts_from_then(game_of, seconds, ticks):
    rule = {"who": "ruby", "after": 2, "do": f"self.seconds = {seconds}"}
    game = game_of("r", rule, kinds={"ruby": {"lifetime": 5}})
    game.until("no ruby", 20)
    assert game.world.tick == ticks


def test_a_look_with_no_size_is_one_cell_to_a_rule(game_of):
    game = game_of("o", {"who": "stone", "event": "start", "do": "self.look.size *2"})
    assert game.value("stone.look.size") == 2


def test_true_and_false_are_1_and_0(game_of):
    rule = {
        "who": "hero",
        "action": "go",
        "if": "$on and true",
        "do": ["self.open = true", "v = self.open", "w = false"],
    }
    settings = {"components": {"value": {"n": 1}, "gate": {"open": False}}, "variables": {"v": 0, "w": 5}}
    game = game_of("@", rule, kinds={"hero": {"player": True, "gate": True}}, tuning={"on": True}, **settings)
    game.press("go")
    game.tick()
    assert (game.value("v"), game.value("w")) == (1, 0)
