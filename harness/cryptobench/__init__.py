"""Measure what cryptography costs on Android phones."""

__version__ = "0.4.0"
