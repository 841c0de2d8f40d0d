"""Free motion: bodies that move between the cells."""
