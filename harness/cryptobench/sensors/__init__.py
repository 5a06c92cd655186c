"""Parsers of what phones print, and the readers that feed them."""
