"""The maze pack."""
