"""A game's own component can answer each question that a built-in pack's does."""

from ecs_games import DOWN, UP, Game, Playthrough, component
from ecs_games.hooks import Clash, Crowd, Fidgets, Habit, Heeds, HoldsCrowd, Limbs, MadeOf, Regrows, SlipsPast
from ecs_games.play.inputs import inputs_of
from ecs_games.systems import render
from ecs_games.testing import TestGame


@component
class Odd:
    pass


def start(drawing, *parts, rules=(), **odd):
    kinds = {"thing": {"look": "face", "odd": True} | odd, "wall": {"look": "brick red", "collider": "solid"}}
    settings = {"legend": {"@": "thing", "#": "wall", ".": []}, "clock": "turn", "check": {}}
    return TestGame(
        Playthrough(Game("g", levels=drawing + "\n", kinds=kinds, rules=rules, parts=[Odd, *parts], **settings))
    )


def test_a_habit_narrows_the_ways_that_an_ai_takes():
    @Habit.on(Odd)
    def sink(world, entity, cell, exits):
        return [(way, end) for way, end in exits if way == DOWN]

    game = start(".@.\n...\n...\n...", sink, ai="wander")
    game.tick(3)
    assert game.cell("thing") == (1, 3)


def test_one_that_slips_past_a_solid_is_not_stopped_by_it():
    game = start("@##", SlipsPast.on(Odd)(lambda world, mover, solid: solid == 2), player=True)
    game.moves("rr")
    assert game.cell("thing") == (1, 0)


def test_limbs_go_at_a_respawn_and_are_grown_again():
    limbs = Limbs.on(Odd)(lambda world, entity: world.every("wall"))
    regrow = Regrows.on(Odd)(lambda world, entity: world.place("wall", 1, 0))
    game = start("@..#", limbs, regrow, rules=[{"who": "thing", "after": 1, "do": "respawn"}], player=True)
    game.tick(2)
    assert game.picture == "@#"


def test_a_crowd_is_counted_and_shown():
    game = start("@...", HoldsCrowd.on(Odd)(lambda world, entity: Crowd("wall", 2, [(1, 0), (3, 0)])))
    assert (game.world.count("wall"), game.picture) == (2, " # #")


def test_what_fidgets_is_drawn_away_from_its_place():
    game = start("@", Fidgets.on(Odd)(lambda world, entity, seconds: (0, -seconds, UP)))
    assert [sprite[:2] for sprite in render(game.world, seconds=0.25).sprites()] == [(0, -0.25)]


def test_a_cell_looks_like_what_it_is_made_of():
    game = start("@", MadeOf.on(Odd)(lambda world, entity: ("wall",)))
    assert [(sprite.art.shape, sprite.art.color) for sprite in render(game.world).sprites()] == [
        ("brick", "red")
    ]


def test_a_clash_is_a_warning():
    game = start("@", Clash.on(Odd)(lambda kind: f"{kind.name} is odd; even it out"))
    assert [each.message for each in game.playthrough.game.warnings] == [
        "in the kind thing, thing is odd; even it out"
    ]


def test_a_component_names_the_actions_that_it_heeds():
    game = start("@", Heeds.on(Odd)(lambda odd: {"up": "flap", "down": ""}), player=True)
    assert inputs_of(game.playthrough).names == {"up": "flap", "left": "left", "right": "right"}
