"""The one comparison behind every verdict. docs/method.md describes it."""
