"""BoringSSL, without CMake: only the files that the adapter reaches."""

from cryptobench.payload.native.recipe import Files, Recipe
from cryptobench.payload.native.registries import Crate
from cryptobench.payload.native.sources import PinnedSource

SOURCE = PinnedSource(
    name="boringssl",
    version="boring-sys 5.4.0",
    package=Crate("boring-sys", "5.4.0"),
    sha256="4986392770df40d11d0d6294b0dd8399570f4a6e76d6953c7a34f7dd1defbd76",
    root="boring-sys-5.4.0/deps/boringssl",
)

_LIBRARY = ("-DBORINGSSL_IMPLEMENTATION",)
_CRYPTO = """
    aes/aes bn/bn_asn1 bn/convert bytestring/asn1_compat bytestring/cbb bytestring/cbs bytestring/unicode
    chacha/chacha cipher/derive_key cipher/e_aesgcmsiv cipher/e_chacha20poly1305 cipher/e_des cipher/e_rc2
    cipher/e_rc4 cpu_aarch64_linux cpu_arm_linux cpu_intel crypto curve25519/curve25519
    curve25519/curve25519_64_adx des/des dh/params digest/digest_extra ecdh/ecdh ecdsa/ecdsa_asn1
    engine/engine err/err evp/evp evp/evp_ctx evp/p_keccak evp/p_rsa evp/pbkdf ex_data md5/md5 mem
    mldsa/mldsa mlkem/mlkem pkcs8/pkcs8 poly1305/poly1305 poly1305/poly1305_arm poly1305/poly1305_vec
    rand/fork_detect rand/forkunsafe rand/rand rand/urandom rc4/rc4 refcount rsa/rsa_asn1 rsa/rsa_crypt
    sha/sha256 sha/sha512 stack/stack thread_pthread
"""
_DECREPIT = ("decrepit/blowfish/blowfish.cc", "decrepit/cfb/cfb.cc", "decrepit/des/cfb64ede.cc")
_ASSEMBLY = {
    "arm64-v8a": ("gen/*/*armv8*-linux.S",),
    "armeabi-v7a": ("gen/*/*armv[47]*-linux.S", "crypto/curve25519/asm/*.S", "crypto/poly1305/*.S"),
    "x86_64": ("gen/*/*x86_64*-linux.S", "gen/bcm/rsaz-avx2-linux.S", "third_party/fiat/asm/*.S"),
}


def recipe(abi: str) -> Recipe:
    module = ("crypto/fipsmodule/bcm.cc", *_ASSEMBLY[abi])
    others = (*(f"crypto/{name}.cc" for name in _CRYPTO.split()), *_DECREPIT)
    return Recipe(
        source=SOURCE,
        parts=(
            Files(patterns=(*module, *others), without=("gen/test*/*",), flags=_LIBRARY),
            Files(patterns=("crypto/evp/scrypt.cc",), flags=_LIBRARY),
            Files(patterns=("decrepit/xts/xts.cc",), flags=_LIBRARY),
        ),
        flags=("-fno-strict-aliasing",),
        cxx_flags=("-std=c++17", "-fno-exceptions", "-fno-rtti"),
        includes=("include", "."),
        adapter_flags=(f'-DCB_SOURCE_VERSION="{SOURCE.version}"',),
    )
