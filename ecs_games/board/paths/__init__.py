"""Pathfinding: the ways out of each cell, breadth-first search, and routes through portals."""
