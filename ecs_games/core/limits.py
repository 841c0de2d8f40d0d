"""Limits, each well above real use. Input beyond one is refused before it costs time or memory."""

FILE_BYTES = 4_000_000
FILE_LINES = 250_000
TOML_TOKENS = 200_000
LEVELS = 10_000
BOARD_SIDE = 1000
BOARD_CELLS = 250_000
ENTITIES = 300_000
NESTING = 30
IMAGE_SIDE = 2048
FIRINGS_PER_TICK = 100_000
REPLAY_BYTES = 16_000_000
REPLAY_TICKS = 10_000_000
FOOTPRINT_REACH = 64
LIVE_CELLS = 1_000_000
LIFE_SIDE = 2048
LIFE_REACH = 1_000_000_000
LIFE_TILES = 50_000
SPAWNED = 20_000
PILE = 1000
COMMANDS_PER_TICK = 5000


def board_fits(width: int, height: int) -> bool:
    return max(width, height) <= BOARD_SIDE and width * height <= BOARD_CELLS
