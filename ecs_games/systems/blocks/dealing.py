"""Dealing: bring in the next piece, or the held one."""

from operator import itemgetter

from ecs_games.board.fitting import fits, footprint
from ecs_games.components import Block, Collider, Dealer, Kind, Matches, Piece, Position
from ecs_games.components.blocks import Dealt
from ecs_games.core.events import Flaw, Signal
from ecs_games.core.schedule.system import Phase, Restructured, system
from ecs_games.core.world import World
from ecs_games.systems.blocks.lining_up import in_runs
from ecs_games.systems.grid.presses import Gestures

_MOST_DRAWS = 200
_ROW = itemgetter(1)


@system(Phase.START, needs=Dealer)
def open_deck(world: World) -> None:
    """Deal the first piece."""
    dealer = world.resource(Dealer)
    if fault := _fault(world, dealer):
        dealer.stopped = True
        world.emit(Flaw(fault))
        return
    dealer.queue = tuple(_choose_blocks(world, name) for name in dealer.first)
    _deal(world, dealer)


def _fault(world: World, dealer: Dealer) -> str:
    for name in (*dealer.first, *dealer.kinds):
        collider = world.kinds[name].find(Collider)
        if collider is None or world.kinds[name].find(Piece) is None:
            return f'the dealer deals "{name}", which is no piece; give that kind piece = "block" or the like'
        across, down = zip(*collider.cells, strict=True)
        if max(across) >= world.board.width:
            return f'the piece "{name}" is wider than the board; set a larger size'
        if max(down) - min(down) >= world.space.edges.headroom:
            return f'the piece "{name}" has no room to come in above the board; set edges.headroom = 20'
    return "" if dealer.kinds or dealer.first else "the dealer has nothing to deal; give it kinds"


# It runs after the rules, so that a level won by its last piece is not lost for want of another.
@system(Phase.RULES, needs=Dealer, on=(Restructured, Signal), last=True)
def dealing(world: World) -> None:
    """Deal when there is no piece. If none can come in, take the lives and emit the signal `topped_out`."""
    dealer = world.resource(Dealer)
    if not (world.entities.having(Piece) or dealer.waiting or dealer.stopped) and world.status == "playing":
        _deal(world, dealer)


@system(Phase.INPUT, needs=Dealer, before=("act_before_moving", "player_input"))
def holding(world: World) -> None:
    """Swap the piece with the held one. Emit the signal `held`."""
    if "hold" not in world.controls.pressed:
        return
    dealer = world.resource(Dealer)
    if not (dealer.hold and dealer.may_hold and (dealer.held or dealer.queue or dealer.kinds)):
        return
    for entity, kind, piece in world.query(Kind, Piece)[:1]:
        world.despawn(entity)
        dealer.queue = (dealer.held, *dealer.queue) if dealer.held else dealer.queue
        dealer.held, dealer.may_hold = Dealt(kind.name, piece.blocks), False
        world.emit(Signal("held"))
        _deal(world, dealer)


@Gestures.on(Piece)
def piece_gestures(piece: Piece) -> dict[str, str]:
    return {"drag left": "left", "drag right": "right", "flick up": "hold"}


def top_out(world: World, dealer: Dealer) -> None:
    """It takes the lives, so that a rule on the signal can `freeze` the game for a last scene."""
    dealer.stopped = True
    world.variables["lives"] = 0
    world.emit(Signal("topped_out"))


def _deal(world: World, dealer: Dealer) -> None:
    while dealer.kinds and len(dealer.queue) <= dealer.preview:
        names = list(dealer.kinds) if dealer.order == "bag" else [world.random.choice(dealer.kinds)]
        world.random.shuffle(names)
        dealer.queue += tuple([_choose_blocks(world, name) for name in names])
    if not dealer.queue and dealer.held:
        dealer.queue, dealer.held = (dealer.held,), None
    if not dealer.queue or (dealer.brim and any(at.y < 0 for _, at, _ in world.query(Position, Block))):
        top_out(world, dealer)
        return
    name, blocks = dealer.queue[0].kind, dealer.queue[0].blocks
    kind = world.kinds[name]
    cells = footprint(world, kind)
    right, bottom = max(cells)[0], max(map(_ROW, cells))
    x, y = (world.board.width - right - 1) // 2, -1 - bottom
    if not fits(world, kind, (x, y), cells):
        top_out(world, dealer)
        return
    dealer.queue = dealer.queue[1:]
    y += fits(world, kind, (x, y + 1), cells)
    piece = world.get(world.place(kind, x, y), Piece)
    piece.blocks, piece.lowest = blocks, y + bottom


def _choose_blocks(world: World, name: str) -> Dealt:
    """Draw its blocks, and draw again if they would match one another."""
    piece, matches = world.kinds[name].find(Piece), world.resources.find(Matches)
    if piece is None or len(piece.of) == 1:
        return Dealt(name, ())
    cells = footprint(world, world.kinds[name])
    for _ in range(_MOST_DRAWS):
        blocks = tuple(world.random.choice(piece.of) for _ in cells)
        if matches is None or not in_runs(dict(zip(cells, blocks, strict=True)), matches.length):
            break
    return Dealt(name, blocks)
