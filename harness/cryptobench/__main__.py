"""`python -m cryptobench`."""

from cryptobench.cli import main

main(prog_name="cryptobench")
