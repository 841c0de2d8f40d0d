"""The life of an entity: checking its kind, spawning it, and removing it when its time is up."""
