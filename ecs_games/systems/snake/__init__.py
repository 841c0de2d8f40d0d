"""The snake pack."""
