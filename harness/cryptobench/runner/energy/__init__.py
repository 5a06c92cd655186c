"""The energy pass, its sources, and the phone's power during a run."""
