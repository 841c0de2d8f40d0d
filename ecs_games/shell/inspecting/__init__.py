"""The inspector: what the entities are made of, what the systems do, and what has just happened."""
