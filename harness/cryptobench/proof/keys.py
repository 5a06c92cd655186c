"""Key pairs from a seed, in both of the protocol's encodings."""

from dataclasses import dataclass

from Crypto.PublicKey import RSA
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, mldsa, mlkem, rsa, x25519
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from cryptobench.proof import dh
from cryptobench.proof.memo import Memo
from cryptobench.proof.seeded import seeded_bytes, seeded_source

_CURVES = {256: ec.SECP256R1(), 384: ec.SECP384R1(), 521: ec.SECP521R1()}


@dataclass(frozen=True)
class KeyPair:
    private: bytes
    public: bytes
    private_der: bytes
    public_der: bytes


# An RSA key takes seconds to find.
_pairs: Memo[KeyPair] = Memo(256)


def key_pair(algorithm: str, key_bits: int, seed: int, owner: str) -> KeyPair:
    labels = (seed, algorithm, key_bits, owner)
    return _pairs.get(labels, lambda: _derive(algorithm, key_bits, labels))


def _derive(algorithm: str, key_bits: int, labels: tuple[object, ...]) -> KeyPair:
    match algorithm:
        case "RSA":
            return _rsa(RSA.generate(key_bits, randfunc=seeded_source(*labels)))
        case "DH":
            x = _scalar(dh.Q, labels)
            y = pow(dh.G, x, dh.P)
            return KeyPair(x.to_bytes(32), dh.to_bytes(y), dh.private_der(x), dh.public_der(y))
        case "ECDH" | "ECDSA":
            curve = _CURVES[key_bits]
            d = _scalar(curve.group_order, labels)
            key = ec.derive_private_key(d, curve)
            point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
            return _pair(d.to_bytes((key_bits + 7) // 8), point, key)
        case "X25519":
            return _raw(x25519.X25519PrivateKey.from_private_bytes(seeded_bytes(32, *labels)))
        case "Ed25519":
            return _raw(ed25519.Ed25519PrivateKey.from_private_bytes(seeded_bytes(32, *labels)))
        case "ML-DSA-65":
            return _raw(mldsa.MLDSA65PrivateKey.from_seed_bytes(seeded_bytes(32, *labels)))
        case "ML-KEM-768":
            return _raw(mlkem.MLKEM768PrivateKey.from_seed_bytes(seeded_bytes(64, *labels)))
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


def _raw(
    key: x25519.X25519PrivateKey
    | ed25519.Ed25519PrivateKey
    | mldsa.MLDSA65PrivateKey
    | mlkem.MLKEM768PrivateKey,
) -> KeyPair:
    return _pair(key.private_bytes_raw(), key.public_key().public_bytes_raw(), key)


def _pair(private: bytes, public: bytes, key: PrivateKeyTypes) -> KeyPair:
    private_der = key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption())
    public_der = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return KeyPair(private, public, private_der, public_der)
