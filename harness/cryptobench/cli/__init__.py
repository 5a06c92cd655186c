"""The `cryptobench` command.

Command modules import the rest of the package inside their functions, so that `--help` stays fast.
"""

from cryptobench.cli.group import main

__all__ = ["main"]
