"""The rule language at run time: conditions, effects and places."""
