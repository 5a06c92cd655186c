"""Finding the strongest password parameters that fit a time and a memory limit."""
