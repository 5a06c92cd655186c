"""Mbed TLS. device_payload/native/mbedtls/library_config.h chooses its modules."""

from cryptobench.payload.native.recipe import Files, Recipe, SourcePatch
from cryptobench.payload.native.registries import DebianSource
from cryptobench.payload.native.sources import PinnedSource

SOURCE = PinnedSource(
    name="mbedtls",
    version="3.6.6",
    package=DebianSource("mbedtls", "trixie", "mbedtls_3.6.6.orig.tar.bz2"),
    sha256="8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a",
    root="mbedtls-3.6.6",
    release_url="https://github.com/Mbed-TLS/mbedtls/releases/download/mbedtls-3.6.6/mbedtls-3.6.6.tar.bz2",
)

_PORTABLE = """
    aes asn1parse asn1write bignum bignum_core ccm chacha20 chachapoly cipher cipher_wrap cmac constant_time
    ctr_drbg des dhm ecdh ecdsa ecp ecp_curves gcm md md5 oid pkcs12 pkcs5 platform_util poly1305 rsa
    rsa_alt_helpers sha1 sha3 version
"""

# The library keeps what it detected in a function's static variables. These patches only give them names
# that the adapter can reach, so `accel` can be switched in one executable at no cost to the timed code.
_EXPOSE_CPUID = (
    SourcePatch(
        pattern=r"static volatile unsigned int c = 0;", replacement="extern volatile unsigned cb_cpuid_ecx;"
    ),
    SourcePatch(pattern=r"\bc = info\[2\];", replacement="cb_cpuid_ecx = info[2];"),
    SourcePatch(pattern=r"\(c & what\)", replacement="(cb_cpuid_ecx & what)"),
)
_EXPOSE_SHA = (
    SourcePatch(
        pattern=r"^static int (mbedtls_a64_crypto_(sha\d+)_has_support\(void\)\n\{\n.*\n)"
        r"(?:.*\n){4}.*done = 1;\n    \}\n\n    return supported;",
        replacement=r"""int \1    extern int cb_\2_supported;
    if (!done) {
        cb_\2_supported = mbedtls_a64_crypto_\2_determine_support();
        done = 1;
    }
    return cb_\2_supported;""",
    ),
)


def _files(names: str, *flags: str, patches: tuple[SourcePatch, ...] = ()) -> Files:
    return Files(patterns=tuple(f"library/{name}.c" for name in names.split()), flags=flags, patches=patches)


_ARMV8 = "-mcpu=generic+v8a+neon+crypto+aes+sha2"
_PARTS = {
    "x86_64": (_files("sha256 sha512"), _files("aesni", patches=_EXPOSE_CPUID)),
    "arm64-v8a": (_files("aesce"), _files("sha256 sha512", patches=_EXPOSE_SHA)),
    "armeabi-v7a": (_files("sha512"), _files("aesce", _ARMV8), _files("sha256", _ARMV8, patches=_EXPOSE_SHA)),
}
_FLAGS = {
    # These select its intrinsics, which are faster than its assembly. No compiler emits them unasked.
    "x86_64": ("-maes", "-mpclmul"),
    "arm64-v8a": (),
    # The files built for ARMv7 then call the two built for ARMv8, where the CPU has the instructions.
    "armeabi-v7a": ("-DMBEDTLS_ARCH_IS_ARMV8_A=",),
}


def recipe(abi: str) -> Recipe:
    return Recipe(
        source=SOURCE,
        parts=(_files(_PORTABLE), _files("hkdf", "-DMBEDTLS_HKDF_C"), *_PARTS[abi]),
        flags=("-DMBEDTLS_CONFIG_FILE=<library_config.h>", *_FLAGS[abi]),
        includes=("include", "library"),
        config_headers=("library_config.h",),
    )
