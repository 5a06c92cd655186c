"""The rows that every benchmark prints."""

MISSED = "MISSED"


def report(what: str, figure: str, target: str = "", met: bool | None = None) -> None:
    """Print one figure. `met` is None for a figure that has no target."""
    verdict = {True: "met", False: MISSED, None: ""}[met]
    print(f"| {what} | {figure} | {target} | {verdict} |", flush=True)
