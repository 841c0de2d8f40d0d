"""What else happens on the grid: control schemes, falling, carrying, portals and speeds."""
