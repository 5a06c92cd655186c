"""The check of a handshake: with the client's private key, the host must reach both sides' secret."""

from Crypto.Protocol.DH import import_x25519_private_key, import_x25519_public_key, key_agreement
from Crypto.PublicKey import ECC, MLKEM
from cryptography.hazmat.primitives.asymmetric import mlkem

from cryptobench.proof.evidence import Checked, Evidence, RefusedError
from cryptobench.proof.inputs import Inputs
from cryptobench.proof.references import References
from cryptobench.study.cell import Cell
from cryptobench.study.handshakes import Group, groups_of, wire_bytes


def check_handshake(cell: Cell, inputs: Inputs, evidence: Evidence, references: References) -> Checked:
    groups = groups_of(cell.algorithm, cell.key_bits)
    shares: list[bytes] = []
    for slot in evidence.slots:
        shares += _check_slot(cell, slot, evidence)
    if len(set(shares)) != len(shares):
        raise RefusedError("a key share was used twice, so the handshake is not ephemeral")
    evidence.check_random_checksums("client_secret", fresh=True)
    has_kem = any(group.name == "ML-KEM-768" for group in groups)
    return Checked("pycryptodome and cryptography" if has_kem else "pycryptodome")


def _check_slot(cell: Cell, slot: int, evidence: Evidence) -> list[bytes]:
    """Gives every group's two shares."""
    private, offered, answered = (
        evidence.whole(slot, p) for p in ("private", "client_share", "server_share")
    )
    sent = wire_bytes(cell)
    if (len(offered), len(answered)) != sent:
        raise RefusedError(f"slot {slot}'s shares have {len(offered)} and {len(answered)} bytes, not {sent}")
    secret, shares = b"", []
    for group in groups_of(cell.algorithm, cell.key_bits):
        key, private = _split(private, group.private_bytes)
        offer, offered = _split(offered, group.client_bytes)
        answer, answered = _split(answered, group.server_bytes)
        try:
            secret += _client_secret(group, key, offer, answer)
        except ValueError as error:
            raise RefusedError(f"slot {slot} is no exchange over {group.name}: {error}") from None
        shares += [offer, answer]
    for side in ("client", "server"):
        if evidence.whole(slot, f"{side}_secret") != secret:
            raise RefusedError(f"slot {slot}'s {side} has another secret than the two shares give")
    return shares


def _split(data: bytes, length: int) -> tuple[bytes, bytes]:
    return data[:length], data[length:]


def _client_secret(group: Group, private: bytes, offer: bytes, answer: bytes) -> bytes:
    if group.name == "ML-KEM-768":
        _require_own_share(MLKEM.construct(param_set=MLKEM.ParamSet(group.name), seed=private).ek == offer)
        return mlkem.MLKEM768PrivateKey.from_seed_bytes(private).decapsulate(answer)
    if group.name == "X25519":
        key = import_x25519_private_key(private)
        own, peer = import_x25519_public_key(offer), import_x25519_public_key(answer)
    else:
        key = ECC.construct(curve=group.name, d=int.from_bytes(private))
        own, peer = (
            ECC.import_key(offer, curve_name=group.name),
            ECC.import_key(answer, curve_name=group.name),
        )
    _require_own_share(key.public_key() == own)
    return key_agreement(static_priv=key, static_pub=peer, kdf=bytes)


def _require_own_share(matches: bool) -> None:
    if not matches:
        raise ValueError("the client's share does not belong to its private key")
