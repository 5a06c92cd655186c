"""Pure functions from samples and results to conclusions."""
