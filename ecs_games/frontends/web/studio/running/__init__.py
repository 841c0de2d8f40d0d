"""Running the open project: loading it, playing it, painting its levels and testing it."""
