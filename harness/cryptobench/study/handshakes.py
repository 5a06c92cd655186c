"""What a handshake sends. The proof holds every measured handshake to these lengths."""

from dataclasses import dataclass
from typing import NamedTuple

from cryptobench.study.catalogue import HANDSHAKE_OPERATIONS
from cryptobench.study.cell import Cell


@dataclass(frozen=True, kw_only=True)
class Group:
    """One curve or KEM, with its key shares as TLS 1.3 encodes them."""

    name: str
    client_bytes: int
    server_bytes: int
    private_bytes: int


class WireBytes(NamedTuple):
    """What each side sends, without any protocol's framing."""

    client: int
    server: int

    def __str__(self) -> str:
        return f"{self.client:,} bytes from the client and {self.server:,} from the server"


_X25519 = Group(name="X25519", client_bytes=32, server_bytes=32, private_bytes=32)
_ML_KEM = Group(name="ML-KEM-768", client_bytes=1184, server_bytes=1088, private_bytes=64)
_GROUPS = {"X25519": (_X25519,), "ML-KEM-768": (_ML_KEM,), "X25519MLKEM768": (_ML_KEM, _X25519)}


def groups_of(algorithm: str, key_bits: int | None) -> tuple[Group, ...]:
    """In the order in which a hybrid joins their shares and their secrets."""
    if algorithm != "ECDH":
        return _GROUPS[algorithm]
    field_bytes = ((key_bits or 0) + 7) // 8
    point_bytes = 1 + 2 * field_bytes
    name = f"P-{key_bits}"
    return (Group(name=name, client_bytes=point_bytes, server_bytes=point_bytes, private_bytes=field_bytes),)


def wire_bytes(cell: Cell) -> WireBytes | None:
    """None unless the cell is a handshake."""
    if cell.operation not in HANDSHAKE_OPERATIONS:
        return None
    groups = groups_of(cell.algorithm, cell.key_bits)
    return WireBytes(sum(group.client_bytes for group in groups), sum(group.server_bytes for group in groups))
