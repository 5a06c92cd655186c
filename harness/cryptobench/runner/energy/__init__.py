"""The energy pass, and its three sources."""
