"""What is kept for the player between sittings: preferences, scores, solved levels and saved games."""
