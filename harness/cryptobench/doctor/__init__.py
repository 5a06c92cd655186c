"""Checks of the workstation and of phones, each with how to mend what it finds."""
