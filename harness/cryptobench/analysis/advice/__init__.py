"""One set of libraries for a whole app. docs/apps.md gives the rules."""
