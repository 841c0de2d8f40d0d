"""The world, and the machinery that runs systems over it."""
