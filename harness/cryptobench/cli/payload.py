"""`cryptobench payload`."""

import functools
from collections.abc import Mapping, Sequence

import click

from cryptobench.errors import BuildError
from cryptobench.payload import cleaning
from cryptobench.payload.artifact import ABIS, Artifact
from cryptobench.payload.native.supplied import notices_of_unused_archives
from cryptobench.payload.own import OwnPayloads
from cryptobench.payload.provide import PAYLOADS, provide, targets_of
from cryptobench.payload.together import each_apart
from cryptobench.study.libraries import Library, library_names
from cryptobench.text import counted, printable

_IN_JAVA = library_names("java") + library_names("keystore")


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
    """Build the programs that run on a device, or drop old builds."""


@payload.command()
@click.option(
    "--library",
    "libraries",
    type=_Choices(PAYLOADS + _IN_JAVA),
    multiple=True,
    metavar="NAME",
    help=f"Repeatable: {', '.join(PAYLOADS)}. `java` names the jar of all the Java libraries. Default: all.",
)
@click.option("--config", metavar="FILE", help="Build what this config needs, with its own libraries.")
@click.option(
    "--abi",
    "abis",
    type=_Choices(ABIS),
    multiple=True,
    metavar="ABI",
    help=f"Repeatable: {', '.join(ABIS)}. The jar suits them all. Default: all.",
)
def build(libraries: Sequence[Sequence[str]], config: str | None, abis: Sequence[Sequence[str]]) -> None:
    """Build payloads ahead of a run, and print their paths.

    A run builds what it needs by itself, so this is for a machine that will have no network. What the wheel
    or the cache already holds is not built again.

    \b
    Examples:
      cryptobench payload build
      cryptobench payload build --library java
      cryptobench payload build --library openssl,wolfcrypt --abi arm64-v8a
      cryptobench payload build --config gate.yaml --abi x86_64
    """
    from cryptobench.cli import progress

    names = ["java" if name in _IN_JAVA else name for given in libraries for name in given]
    chosen_abis = list(dict.fromkeys(abi for given in abis for abi in given)) or ABIS
    for notice in notices_of_unused_archives():
        _say(notice)
    own: dict[str, Library] = {}
    if config:
        from cryptobench.config.load import load_study

        study = load_study(config)
        own = study.own_libraries
        names += [planned.library.payload for planned in study.cells if not planned.own_library]
        names += [planned.cell.library for planned in study.cells if planned.library.runtime == "jni"]
        names += ["jni"] * any(planned.cell.operation == "jni_copy" for planned in study.cells)
    builds = {
        (name, target): functools.partial(provide, name, target)
        for name in (names if config else names or PAYLOADS)
        for target in targets_of(name, chosen_abis)
    }
    payloads = OwnPayloads(own)
    for name, library in own.items():
        # A library that links only for some ABIs is built for those, unless others are asked for.
        linked = dict(library.origin.link) if library.origin and not abis else {}
        targets = targets_of(library.payload, [abi for abi in chosen_abis if abi in linked] or chosen_abis)
        builds |= {(name, target): functools.partial(payloads.provide, name, target) for target in targets}
    with progress.shown(quiet=False) as listener:
        built = each_apart(builds, functools.partial(listener.activity, "building"))
    _print(built)


def _say(line: str) -> None:
    click.echo(printable(line), err=True)


def _print(built: Mapping[tuple[str, str], Artifact | BuildError]) -> None:
    failed_targets: dict[tuple[str, str], list[str]] = {}
    for (name, target), artifact in built.items():
        if isinstance(artifact, BuildError):
            failed_targets.setdefault((name, str(artifact)), []).append(target)
            continue
        for notice in artifact.notices:
            _say(notice)
        for file in artifact.files:
            click.echo(f"{name}\t{target}\t{file}")
    if failed_targets:
        # The fault of a config's own library names it already.
        faults = (
            f"{name} for {', '.join(targets)}: {fault}" if name in PAYLOADS else fault
            for (name, fault), targets in failed_targets.items()
        )
        raise BuildError("\n".join(faults))


@payload.command()
@click.option(
    "--days",
    type=click.IntRange(min=0),
    default=14,
    show_default=True,
    help="Also keep what was used in this many days, such as builds of your own libraries.",
)
@click.option("--dry-run", is_flag=True, help="Only list what would be dropped.")
def clean(days: int, dry_run: bool) -> None:
    """Drop the builds in the cache that nothing uses.

    This version's payloads stay, with the parts that they were built from.

    \b
    Examples:
      cryptobench payload clean
      cryptobench payload clean --days 0 --dry-run
    """
    sizes = []
    for folder in cleaning.unused_builds(days * 86400):
        size_bytes = cleaning.size_bytes(folder)
        if dry_run or cleaning.drop(folder):
            sizes.append(size_bytes)
            click.echo(printable(str(folder)))
    verb = "Would drop" if dry_run else "Dropped"
    click.echo(f"{verb} {counted(len(sizes), 'build')} of {sum(sizes) / 1e6:,.0f} MB.", err=True)
