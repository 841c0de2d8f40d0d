"""The life pack."""
