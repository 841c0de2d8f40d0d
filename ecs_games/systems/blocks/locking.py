"""Locking: a piece that has rested long enough becomes blocks."""

from operator import itemgetter

from ecs_games.board.bulk_placing import place_alike
from ecs_games.board.fitting import cells_of, fits
from ecs_games.board.placing import crowd_out
from ecs_games.components import Cell, Collider, Dealer, Kind, Look, Piece, Position, Rotatable
from ecs_games.core.events import Moved, Signal, Touched
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.rules.rulebook import ANYTHING, Rulebook
from ecs_games.systems.blocks.dealing import top_out
from ecs_games.systems.blocks.events import Locked, Rotated
from ecs_games.systems.blocks.rotation import box_size

# The guideline counts a turn by its last kick as a full spin, wherever the corners are.
_FAR_KICK = 4
_ROW = itemgetter(1)


@system(Phase.RULES, needs=Piece)
def locking(world: World) -> None:
    """Turn a piece that has rested into blocks. Emit Locked, and the signal `locked`."""
    for entity, position, collider, piece in world.query(Position, Collider, Piece):
        if world.events.log:
            _note_moves(world, entity, position, collider, piece)
        if not piece.slammed:
            x, y = position.cell
            if fits(world, entity, (x, y + 1), collider.cells):
                continue
            piece.landed = True
            piece.rested += 1
            spent = 0 < piece.resets <= piece.resets_used
            if piece.rested < world.ticks(piece.lock_delay) and not spent:
                continue
        touches = world.events(Touched)
        if touches and any(_concerns_a_rule(world, entity, touch) for touch in touches):
            piece.slammed = True
        else:
            _lock(world, entity, position, collider, piece)


# It runs after dealing, so that rows and matches hear of the lock before the next piece comes.
@system(Phase.RULES, needs=Piece, on=Touched, last=True, after="dealing")
def lock_after_rules(world: World) -> None:
    """Lock a piece that touched something as it landed, after the rules have handled the touch."""
    for entity, position, collider, piece in world.query(Position, Collider, Piece):
        if piece.slammed and not world.schedule.frozen:
            _lock(world, entity, position, collider, piece)


def _concerns_a_rule(world: World, piece: int, touch: Touched) -> bool:
    """The rules come later in the tick, and pass over what is gone by then."""
    book = world.resources.find(Rulebook)
    if book is None or piece not in (touch.first, touch.second):
        return False
    return any(
        world.matches(entity, rule.who or "")
        and (rule.subject == ANYTHING or world.matches(other, rule.subject))
        for rule in book.rules
        if rule.trigger == "touches"
        for entity, other in ((touch.first, touch.second), (touch.second, touch.first))
    )


def _note_moves(world: World, entity: int, position: Position, collider: Collider, piece: Piece) -> None:
    actions, moved = 0, False
    for event in world.events.log:
        if type(event) is Moved and event.entity == entity:
            moved, actions = True, actions + (event.direction[1] == 0)
        elif type(event) is Rotated and event.entity == entity:
            actions += 1
    if moved and (rotatable := world.find(entity, Rotatable)):
        rotatable.kick = None
    if not (moved or actions):
        return
    bottom = position.y + max(map(_ROW, collider.cells))
    if bottom > piece.lowest:
        piece.lowest, piece.landed, piece.rested, piece.resets_used = bottom, False, 0, 0
    elif actions and piece.landed and piece.resets_used < piece.resets:
        piece.rested = 0
        piece.resets_used += actions


def _lock(world: World, entity: int, position: Position, collider: Collider, piece: Piece) -> None:
    if not world.exists(entity):
        return  # It was attached to a piece that has just locked.
    cells = tuple(cells_of(world, entity))
    kind, look = world.find(entity, Kind), world.find(entity, Look)
    spin = _spin(world, entity, position, collider)
    world.despawn(entity)
    if piece.blocks:
        for name, cell in zip(piece.blocks, cells, strict=False):
            _leave_blocks(world, world.kinds[name], (cell,), look)
    elif piece.of:
        _leave_blocks(world, world.kinds[piece.of[0]], cells, look)
    world.emit(Locked(kind.name if kind else "", cells, spin))
    world.emit(Signal("locked"))
    if dealer := world.resources.find(Dealer):
        dealer.may_hold = True
        if max(map(_ROW, cells)) < 0:
            top_out(world, dealer)


def _leave_blocks(world: World, kind: Kind, cells: tuple[Cell, ...], look: Look | None) -> None:
    """A block with no look of its own takes the piece's."""
    crowd_out(world, place_alike(world, kind, cells, None if kind.find(Look) else look))


def _spin(world: World, entity: int, position: Position, collider: Collider) -> str:
    rotatable = world.find(entity, Rotatable)
    if rotatable is None or not rotatable.spins or rotatable.kick is None:
        return ""
    far = box_size(rotatable, collider) - 1
    corners = ((0, 0), (far, 0), (far, far), (0, far))
    blocked = [not fits(world, entity, position.cell, (corner,)) for corner in corners]
    if sum(blocked) < 3:
        return ""
    beside_point = blocked[rotatable.turn] and blocked[(rotatable.turn + 1) % 4]
    return "full" if beside_point or rotatable.kick == _FAR_KICK else "mini"
