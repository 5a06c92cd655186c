"""`cryptobench payload`."""

from collections.abc import Sequence

import click

from cryptobench.errors import BuildError, MissingToolError
from cryptobench.payload.artifact import ABIS
from cryptobench.payload.provide import PAYLOADS, provide, targets_of
from cryptobench.study.libraries import library_names
from cryptobench.text import printable


class _Choices(click.ParamType[tuple[str, ...]]):
    """One choice, or several with commas between them."""

    name = "list"

    def __init__(self, choices: Sequence[str]) -> None:
        self._choice = click.Choice(choices, case_sensitive=False)

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, ...]:
        return tuple(self._choice.convert(part.strip(), param, ctx) for part in str(value).split(","))


@click.group()
def payload() -> None:
    """Build the programs that run on a device."""


@payload.command()
@click.option(
    "--library",
    "libraries",
    type=_Choices(PAYLOADS + library_names("java")),
    multiple=True,
    metavar="NAME",
    help=f"Repeatable: {', '.join(PAYLOADS)}. `java` names the jar of all four Java libraries. Default: all.",
)
@click.option(
    "--abi",
    "abis",
    type=_Choices(ABIS),
    multiple=True,
    metavar="ABI",
    help=f"Repeatable: {', '.join(ABIS)}. The jar suits them all. Default: all.",
)
def build(libraries: Sequence[Sequence[str]], abis: Sequence[Sequence[str]]) -> None:
    """Build payloads ahead of a run, and print their paths.

    A run builds what it needs by itself, so this is for a machine that will have no network. What the wheel
    or the cache already holds is not built again.

    \b
    Examples:
      cryptobench payload build
      cryptobench payload build --library java
      cryptobench payload build --library openssl,wolfcrypt --abi arm64-v8a
    """
    names = ["java" if name in library_names("java") else name for given in libraries for name in given]
    chosen_abis = list(dict.fromkeys(abi for given in abis for abi in given)) or ABIS
    faults = []
    for name in dict.fromkeys(names or PAYLOADS):
        for target in targets_of(name, chosen_abis):
            try:
                artifact = provide(name, target, lambda line: click.echo(printable(line), err=True))
            except BuildError as error:
                faults.append(f"{name} for {target}: {error}")
                if isinstance(error, MissingToolError):
                    break  # The other targets would say the same.
            else:
                for file in artifact.files:
                    click.echo(f"{name}\t{target}\t{file}")
    if faults:
        raise BuildError("\n".join(faults))
