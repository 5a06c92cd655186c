"""The one comparison behind every verdict. docs/reference/method.md describes it."""
