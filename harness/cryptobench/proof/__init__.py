"""The inputs of a cell, and the check that a process did the work that it was credited with."""
