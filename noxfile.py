"""The checks behind the Makefile's targets. They run in its environment."""

import sys

import nox

nox.options.default_venv_backend = "none"
nox.options.sessions = ["lint", "types", "payload", "tests"]
nox.options.stop_on_first_error = True


def module(session: nox.Session, *arguments: str) -> None:
    session.run(sys.executable, "-m", *arguments)


@nox.session
def lint(session: nox.Session) -> None:
    module(session, "ruff", "check")
    module(session, "ruff", "format", "--check")


@nox.session
def types(session: nox.Session) -> None:
    module(session, "mypy")


@nox.session
def payload(session: nox.Session) -> None:
    """Every build treats our warnings as errors, and Java's checks that only API 21 is used."""
    from tests.needs import runnable_abis

    module(session, "cryptobench", "payload", "build", *(f"--abi={abi}" for abi in runnable_abis()))


@nox.session
def tests(session: nox.Session) -> None:
    module(session, "pytest", "--numprocesses=auto", "--dist=worksteal", *session.posargs)


@nox.session
def quick(session: nox.Session) -> None:
    """The tests that need no payload, phone, root or browser, and are not slow."""
    module(session, "pytest", "--numprocesses=auto", "--dist=worksteal", "-m", "not (payload or slow)")


@nox.session
def bench(session: nox.Session) -> None:
    """All benchmarks, or those named."""
    module(session, "tests.benchmarks", *session.posargs)


@nox.session
def dist(session: nox.Session) -> None:
    session.run(sys.executable, "harness/release.py")
