"""The foraging pack."""
