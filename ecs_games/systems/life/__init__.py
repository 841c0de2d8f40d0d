"""Cellular automata."""

from ecs_games.components import Automaton
from ecs_games.core.pack import Pack
from ecs_games.systems.life import automata, drawing

LIFE = Pack("life", Automaton, automata, drawing)
