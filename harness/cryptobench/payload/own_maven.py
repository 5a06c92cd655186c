"""Fetches Maven coordinates with their dependencies, each as the jar or the AAR that it is."""

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from cryptobench.errors import BuildError, MissingToolError
from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.cache import cached
from cryptobench.payload.jdk import run_maven

_POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>cryptobench</groupId><artifactId>own</artifactId><version>1</version><packaging>pom</packaging>
  <dependencies>{dependencies}</dependencies>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId><version>3.6.1</version>
    <configuration><artifactItems>{items}</artifactItems></configuration>
  </plugin></plugins></build>
  <profiles><profile><id>google</id><repositories>
    <repository><id>google</id><url>https://maven.google.com</url></repository>
  </repositories></profile></profiles>
</project>
"""
_LINE_OF_TREE = re.compile(r"- ([\w.-]+):([\w.-]+):[\w-]+:(?:([\w.-]+):)?([\w.+-]+):(?:compile|runtime)")


def fetch_all(coordinates: Sequence[str], scratch: Path, progress: BuildProgress) -> list[Path]:
    """In the order of a class path. Maven settles which version serves where two are asked for."""

    def fill(folder: Path) -> None:
        progress(f"fetching {', '.join(coordinates)}")
        try:
            _fetch(coordinates, folder, ())
        except MissingToolError as first:
            # Google's repository has AndroidX. Maven would ask it first for everything, so it comes second.
            try:
                _fetch(coordinates, folder, ("--activate-profiles", "google"))
            except MissingToolError:
                raise first from None

    if not coordinates:
        return []
    if any(coordinate.endswith("SNAPSHOT") for coordinate in coordinates):
        fill(folder := scratch)
    else:
        folder = cached("maven-with-dependencies", coordinates, fill, progress)
    return sorted(folder.glob("files/*/*"))


def _fetch(coordinates: Sequence[str], folder: Path, options: Sequence[str]) -> None:
    """Gradle's POMs do not say which dependencies are AARs. Only each one's own POM does."""
    wanted = "".join(f"<dependency>{_named(*it.split(':'))}</dependency>" for it in coordinates)

    def run(items: Sequence[str], *arguments: str) -> None:
        (folder / "pom.xml").write_text(_POM.format(dependencies=wanted, items="".join(items)), "utf-8")
        run_maven(folder, [*options, *arguments], ", ".join(coordinates))

    run([], "dependency:tree", "-DoutputFile=tree.txt")
    found = _LINE_OF_TREE.findall((folder / "tree.txt").read_text(encoding="utf-8"))
    # The tree names an artifact's dependencies before the next artifact that was asked for.
    found.sort(key=lambda it: f"{it[0]}:{it[1]}:{it[3]}" not in coordinates)
    poms = [_item(n, (group, name, "", version), "pom") for n, (group, name, _, version) in enumerate(found)]
    run(poms, "dependency:copy")
    kinds = [_packaging(next((folder / f"poms/{number:04}").iterdir())) for number in range(len(found))]
    items = [
        _item(n, it, kind) for n, (it, kind) in enumerate(zip(found, kinds, strict=True)) if kind != "pom"
    ]
    if not items:
        raise BuildError(f"{', '.join(coordinates)} has no jar or AAR")
    run(items, "dependency:copy")


def _named(group: str, name: str, version: str) -> str:
    return f"<groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version>"


def _item(number: int, artifact: Sequence[str], kind: str) -> str:
    group, name, classifier, version = artifact
    folder = f"{'poms' if kind == 'pom' else 'files'}/{number:04}"
    return (
        f"<artifactItem>{_named(group, name, version)}<type>{kind}</type>"
        + (f"<classifier>{classifier}</classifier>" if classifier else "")
        + f"<outputDirectory>{folder}</outputDirectory></artifactItem>"
    )


def _packaging(pom: Path) -> str:
    try:
        packaging = ElementTree.parse(pom).getroot().findtext("{*}packaging", "jar").strip()
    except ElementTree.ParseError:  # Old POMs have HTML's entities. AARs are newer.
        return "jar"
    return packaging if packaging in ("aar", "pom") else "jar"
