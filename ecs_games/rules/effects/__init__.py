"""What can be done to a world. Each effect is a function here, and `verbs.py` makes it a word of the rules."""
