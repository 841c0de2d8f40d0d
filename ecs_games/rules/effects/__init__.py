"""What a rule can do, and the places where it can do it. Most effects are in `verbs.py`."""
