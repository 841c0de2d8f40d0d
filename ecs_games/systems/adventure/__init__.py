"""What adventures need: dialogue, exploring, travel between levels, backdrops and health bars."""
