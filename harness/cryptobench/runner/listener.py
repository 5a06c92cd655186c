"""How a run tells its caller what is going on. Each device's thread calls these."""


class Listener:
    """Says nothing. A caller overrides what it wants to show."""

    def notice(self, text: str) -> None:
        """Something the user should read."""

    def activity(self, device: str, text: str) -> None:
        """What a device is busy with, such as a build or a cell."""

    def progress(self, device: str, cells_done: int, cells: int, left_s: float) -> None:
        """After each process. `left_s` is an estimate."""
