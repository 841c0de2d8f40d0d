"""The blocks pack."""
