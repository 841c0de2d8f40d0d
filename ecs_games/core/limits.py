"""Limits, each well above real use. Input beyond one is refused before it costs time or memory."""

FILE_BYTES = 4_000_000
BOARD_SIDE = 1000
BOARD_CELLS = 250_000
ENTITIES = 300_000
NESTING = 30
IMAGE_SIDE = 2048
FIRINGS_PER_TICK = 100_000
REPLAY_BYTES = 16_000_000
REPLAY_TICKS = 10_000_000
