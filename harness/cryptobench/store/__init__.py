"""The SQLite file that holds every run."""
