"""The geometry of free motion: boxes, sweeping them along an axis, and their impacts."""
