from ecs_games import component, resource, state


@component
class Satchel:
    room: int = 2
    cells: list = state([])
    haul: dict = state({})


@component
class Skittish:
    """Runs any way that is open."""


@resource
class Ledger:
    toll: int = 1
    bumps: int = state(0)
    scores: list = state([])
