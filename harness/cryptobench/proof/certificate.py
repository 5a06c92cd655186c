"""Keystore imports a private key only with a certificate. Nothing checks what it says."""

import functools
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, load_der_private_key

from cryptobench.proof.keys import KeyPair
from cryptobench.study.catalogue import algorithm
from cryptobench.study.cell import Cell

_NAME = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "cryptobench")])


def self_signed(cell: Cell, pair: KeyPair) -> bytes | None:
    """In DER. None for an algorithm that is not measured in Keystore."""
    return _self_signed(pair.private_der) if algorithm(cell.algorithm).stem in ("RSA", "ECDSA") else None


@functools.lru_cache(16)
def _self_signed(private_der: bytes) -> bytes:
    key = load_der_private_key(private_der, None)
    assert isinstance(key, rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey)
    builder = x509.CertificateBuilder(
        issuer_name=_NAME,
        subject_name=_NAME,
        public_key=key.public_key(),
        serial_number=1,
        not_valid_before=datetime(2020, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(2049, 1, 1, tzinfo=UTC),
    )
    return builder.sign(key, SHA256()).public_bytes(Encoding.DER)
