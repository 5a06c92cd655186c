"""The group of commands, and the one place where errors become messages and exit codes."""

import importlib
import sys

import click

from cryptobench import __version__
from cryptobench.errors import CryptobenchError, ExitCode
from cryptobench.text import printable, printable_lines

COMMANDS = (
    "run", "plan", "devices", "runs", "report", "export", "compare", "versus", "recommend", "payload",
    "doctor", "restore", "merge", "bundle", "prune", "tune", "list", "meter",
)  # fmt: skip


class _Commands(click.Group):
    """Each command is the function of its name in the module of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"cryptobench.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CryptobenchError as error:
            click.echo(printable_lines(str(error)), err=True)
            sys.exit(error.exit_code)
        except BrokenPipeError:
            raise  # click ends quietly, as `export | head` expects
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            click.echo(printable(f"{place}{error.strerror or error}"), err=True)
            sys.exit(ExitCode.FAILED)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            sys.exit(ExitCode.INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Measure what cryptography costs on Android phones.

    \b
    Examples:
      cryptobench run --config quick.yaml --device host
      cryptobench run --config paper.yaml --budget 8h
      cryptobench recommend --size "16 KiB"
    """
