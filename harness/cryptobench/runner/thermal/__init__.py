"""Waiting for a phone to cool, and noticing that it throttled or slept."""
