"""A world's state as a whole: copies, snapshots and digests."""
