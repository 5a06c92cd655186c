"""Measure what cryptography costs on Android phones."""

__version__ = "0.2.0"
