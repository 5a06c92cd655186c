"""Key pairs from a seed, in both of the protocol's encodings."""

from dataclasses import dataclass
from typing import Any

from Crypto.PublicKey import MLKEM, RSA
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, mldsa, rsa, x25519
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from cryptobench.proof import dh
from cryptobench.proof.memo import Memo
from cryptobench.proof.seeded import seeded_bytes, seeded_source
from cryptobench.study import catalogue

_CURVES: dict[str | None, ec.EllipticCurve] = {
    "P-256": ec.SECP256R1(),
    "P-384": ec.SECP384R1(),
    "P-521": ec.SECP521R1(),
    "secp256k1": ec.SECP256K1(),
}
_ML_DSA: dict[str, Any] = {
    "ML-DSA-44": mldsa.MLDSA44PrivateKey,
    "ML-DSA-65": mldsa.MLDSA65PrivateKey,
    "ML-DSA-87": mldsa.MLDSA87PrivateKey,
}


@dataclass(frozen=True)
class KeyPair:
    private: bytes
    public: bytes
    private_der: bytes
    public_der: bytes


# An RSA key takes seconds to find.
_pairs: Memo[KeyPair] = Memo(256)


def key_pair(algorithm: str, key_bits: int, seed: int, owner: str) -> KeyPair:
    algorithm = catalogue.algorithm(algorithm).stem
    labels = (seed, algorithm, key_bits, owner)
    return _pairs.get(labels, lambda: _derive(algorithm, key_bits, labels))


def _derive(algorithm: str, key_bits: int, labels: tuple[object, ...]) -> KeyPair:
    entry = catalogue.algorithm(algorithm)
    match entry.scheme:
        case "RSA":
            return _rsa(RSA.generate(key_bits, randfunc=seeded_source(*labels)))
        case "DH":
            x = _scalar(dh.Q, labels)
            y = pow(dh.G, x, dh.P)
            return KeyPair(x.to_bytes(32), dh.to_bytes(y), dh.private_der(x), dh.public_der(y))
        case "ECDH" | "ECDSA":
            curve = _CURVES[entry.curve(key_bits)]
            d = _scalar(curve.group_order, labels)
            key = ec.derive_private_key(d, curve)
            point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
            return _pair(d.to_bytes((key_bits + 7) // 8), point, key)
        case "X25519":
            return _raw(x25519.X25519PrivateKey.from_private_bytes(seeded_bytes(32, *labels)))
        case "Ed25519":
            return _raw(ed25519.Ed25519PrivateKey.from_private_bytes(seeded_bytes(32, *labels)))
        case _ if algorithm in _ML_DSA:
            return _raw(_ML_DSA[algorithm].from_seed_bytes(seeded_bytes(32, *labels)))
        case _ if algorithm.startswith("ML-KEM-"):
            return _ml_kem(algorithm, seeded_bytes(64, *labels))
    raise ValueError(f"{algorithm} has no key pairs")


def _scalar(order: int, labels: tuple[object, ...]) -> int:
    """In the order's upper half, so that no seed gives a short, and so quicker, exponent."""
    return order - 1 - int.from_bytes(seeded_bytes(80, *labels)) % (order - (1 << order.bit_length() - 1))


def _rsa(found: RSA.RsaKey) -> KeyPair:
    # Some libraries take their fast path only if p is the larger prime.
    q, p = sorted((found.p, found.q))
    numbers = rsa.RSAPrivateNumbers(
        p,
        q,
        found.d,
        found.d % (p - 1),
        found.d % (q - 1),
        pow(q, -1, p),
        rsa.RSAPublicNumbers(found.e, found.n),
    )
    key = numbers.private_key(unsafe_skip_rsa_key_validation=True)
    private = key.private_bytes(Encoding.DER, PrivateFormat.TraditionalOpenSSL, NoEncryption())
    return _pair(private, key.public_key().public_bytes(Encoding.DER, PublicFormat.PKCS1), key)


def _ml_kem(algorithm: str, seed: bytes) -> KeyPair:
    key = MLKEM.construct(param_set=MLKEM.ParamSet(algorithm), seed=seed)
    return KeyPair(seed, key.ek, key.export_key(format="DER"), key.public_key().export_key(format="DER"))


def _raw(key: x25519.X25519PrivateKey | ed25519.Ed25519PrivateKey | mldsa.MLDSA65PrivateKey) -> KeyPair:
    return _pair(key.private_bytes_raw(), key.public_key().public_bytes_raw(), key)


def _pair(private: bytes, public: bytes, key: PrivateKeyTypes) -> KeyPair:
    private_der = key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption())
    public_der = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return KeyPair(private, public, private_der, public_der)
