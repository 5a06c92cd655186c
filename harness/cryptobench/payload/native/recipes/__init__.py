"""One module a library, named as in a config."""
