"""The pages of the console. Each takes keys and the pointer, and gives a Screen."""
