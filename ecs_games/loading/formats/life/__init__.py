"""Life patterns as levels."""
