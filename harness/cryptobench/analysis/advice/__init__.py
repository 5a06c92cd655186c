"""One set of libraries for a whole app. docs/guides/apps.md gives the rules."""
