"""One module per library, named as in a config: its pinned source, and how to build it."""
