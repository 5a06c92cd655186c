"""The inputs of a cell, and the check of what a payload made of them."""
