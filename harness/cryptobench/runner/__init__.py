"""Ordering, gating, supervising and stopping the processes of a run."""
