"""The model payload's public-key operations."""

import functools
import secrets

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, mldsa, mlkem, padding, rsa, x25519
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

ALGORITHMS = ("RSA", "DH", "ECDH", "X25519", "ECDSA", "Ed25519", "ML-DSA-65", "ML-KEM-768")
CURVES = {
    256: (ec.SECP256R1, hashes.SHA256),
    384: (ec.SECP384R1, hashes.SHA384),
    521: (ec.SECP521R1, hashes.SHA512),
}
RAW_KEYS = {
    "X25519": x25519.X25519PrivateKey,
    "Ed25519": ed25519.Ed25519PrivateKey,
    "ML-DSA-65": mldsa.MLDSA65PrivateKey,
    "ML-KEM-768": mlkem.MLKEM768PrivateKey,
}


@functools.cache
def private_key(der):
    return serialization.load_der_private_key(der, None)


def public_key_operation(job, slot, message):
    name, operation = job["algorithm"], job["operation"]
    if name == "DH":
        return _dh(job, slot)
    if operation == "keygen":
        return new_key_pair(job, der=False)
    key = private_key(job["private_der"])
    if name == "RSA":
        digest = hashes.SHA1() if "SHA-1" in job["padding"] else hashes.SHA256()
        oaep = padding.OAEP(padding.MGF1(digest), digest, None)
        if operation == "encrypt":
            return {"output": key.public_key().encrypt(message, oaep)}
        return {"output": key.decrypt(job["given"][slot], oaep)}
    if operation == "agree":
        peer = serialization.load_der_public_key(job["peer_der"][slot])
        return {"output": key.exchange(ec.ECDH(), peer) if name == "ECDH" else key.exchange(peer)}
    if operation == "encapsulate":
        return dict(zip(("output", "ciphertext"), key.public_key().encapsulate(), strict=True))
    if operation == "decapsulate":
        return {"output": key.decapsulate(job["given"][slot])}
    scheme = [ec.ECDSA(CURVES[job["key_bits"]][1]())] if name == "ECDSA" else []
    if operation == "sign":
        return {"output": key.sign(message, *scheme)}

    def accepts(signature, signed):
        try:
            key.public_key().verify(signature, signed, *scheme)
        except InvalidSignature:
            return b"\0"
        return b"\1"

    return {
        "output": accepts(job["given"][slot], message),
        "forgery": accepts(job["forged"], job["pattern"][: len(message)]),
    }


def new_key_pair(job, der):
    name = job["algorithm"]
    if name == "RSA":
        key = rsa.generate_private_key(65537, job["key_bits"])
    else:
        key = (
            RAW_KEYS[name].generate()
            if name in RAW_KEYS
            else ec.generate_private_key(CURVES[job["key_bits"]][0]())
        )
    public = key.public_key()
    if der:
        return {
            "private_der": key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()),
            "public_der": public.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo),
        }
    if name in RAW_KEYS:
        return {"private": key.private_bytes_raw(), "public": public.public_bytes_raw()}
    if name == "RSA":
        return {
            "private": key.private_bytes(Encoding.DER, PrivateFormat.TraditionalOpenSSL, NoEncryption()),
            "public": public.public_bytes(Encoding.DER, PublicFormat.PKCS1),
        }
    return {
        "private": key.private_numbers().private_value.to_bytes((job["key_bits"] + 7) // 8),
        "public": public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint),
    }


def _dh(job, slot):
    p, g, q = (int.from_bytes(job[name]) for name in ("dh_p", "dh_g", "dh_q"))
    if job["operation"] == "keygen":
        x = secrets.randbelow(q)
        return {"private": x.to_bytes(32), "public": pow(g, x, p).to_bytes(256)}
    return {"output": pow(int.from_bytes(job["peer"][slot]), int.from_bytes(job["private"]), p).to_bytes(256)}
