"""wolfCrypt. device_payload/native/wolfcrypt/user_settings.h chooses its modules and their assembly."""

from cryptobench.payload.native.recipe import Files, Recipe, SourcePatch
from cryptobench.payload.native.registries import Crate
from cryptobench.payload.native.sources import PinnedSource

SOURCE = PinnedSource(
    name="wolfcrypt",
    version="5.9.4",
    package=Crate("wolfssl-sys", "5.3.0"),
    sha256="e04fb531435ec8ba1852ee9df66ab351cdb1e3aec1da4013787ae93efa3adac6",
    root="wolfssl-sys-5.3.0/wolfssl-src",
)

_PORTABLE = """
    arc4.c ascon.c asn.c chacha.c chacha20_poly1305.c cmac.c coding.c cpuid.c curve25519.c des3.c dh.c
    ecc.c ed25519.c error.c fe_operations.c ge_operations.c hash.c logging.c md5.c memory.c poly1305.c
    random.c rc2.c rsa.c sha.c sha256.c sha3.c sha512.c sp_int.c wc_encrypt.c wc_mldsa.c
    wc_mlkem.c wc_mlkem_poly.c wc_port.c wolfmath.c
"""
_X86_64 = """
    aes_x86_64_asm.S aes_gcm_asm.S aes_xts_asm.S chacha_asm.S fe_x25519_asm.S poly1305_asm.S sha256_asm.S
    sha3_asm.S sha512_asm.S sp_x86_64.c sp_x86_64_asm.S wc_mldsa_asm.S wc_mlkem_asm.S
"""
_ARM = ("aes-asm", "chacha-asm", "curve25519", "sha256-asm", "sha512-asm")

# zig does not pass -mcpu's features to the arm64 assembler. The library checks for each at run time.
_ALLOW_EXTENSIONS = SourcePatch(pattern=r"\A", replacement=".arch armv8.2-a+crypto+sha3\n")
# LLVM's assembler takes these with an immediate only in the two-operand form.
_TWO_OPERANDS = SourcePatch(pattern=r"\b(v(?:orr|and|bic)\.\w+\s+)(\w+), \2, #", replacement=r"\1\2, #")
# Nor does it take an element size on a load of a whole register, where it means nothing.
_UNSIZED_LOAD = SourcePatch(pattern=r"\bvldr\.8\b", replacement="vldr")
# ML-KEM's sampler reads a byte array with ldm, which faults unless the array is aligned. gcc's happen to be.
_UNALIGNED_LOADS = SourcePatch(
    pattern=r"ldm\tr2!, \{r4, r5, r6\}", replacement="ldr r4, [r2], #4; ldr r5, [r2], #4; ldr r6, [r2], #4"
)


def _files(names: str, *flags: str, patches: tuple[SourcePatch, ...] = ()) -> Files:
    return Files(
        patterns=tuple(f"wolfcrypt/src/{name}" for name in names.split()), flags=flags, patches=patches
    )


def _arm(prefix: str, *names: str) -> str:
    return " ".join(f"port/arm/{prefix}-{name}.S" for name in names)


_ARMV8_32 = "-mcpu=generic+v8a+crypto+aes+sha2+neon"
_KDFS = _files("argon2.c hmac.c pwdbased.c", "-DHAVE_ARGON2", "-DHAVE_HKDF", "-DHAVE_SCRYPT")
_PARTS = {
    "x86_64": (_files("aes.c", "-maes"), _files(_X86_64)),
    "arm64-v8a": (
        _files("aes.c sp_arm64.c"),
        _files(_arm("armv8", *_ARM, "mlkem-asm", "poly1305-asm", "sha3-asm"), patches=(_ALLOW_EXTENSIONS,)),
    ),
    "armeabi-v7a": (
        _files("aes.c"),
        # Its inline assembly overwrites r11, and asks for this only by an attribute that clang ignores.
        _files("sp_arm32.c", "-fomit-frame-pointer"),
        _files(_arm("armv8-32", "mlkem-asm"), _ARMV8_32, patches=(_UNALIGNED_LOADS,)),
        _files(_arm("armv8-32", *_ARM), _ARMV8_32),
        _files(_arm("armv8-32", "poly1305-asm"), _ARMV8_32, patches=(_TWO_OPERANDS,)),
        _files(_arm("armv8-32", "sha3-asm"), _ARMV8_32, patches=(_UNSIZED_LOAD,)),
    ),
}


def recipe(abi: str) -> Recipe:
    return Recipe(
        source=SOURCE,
        parts=(_files(_PORTABLE), _files("blake2b.c", "-DHAVE_BLAKE2B"), _KDFS, *_PARTS[abi]),
        flags=("-DWOLFSSL_USER_SETTINGS",),
        includes=(".",),
        config_headers=("user_settings.h",),
        # Its 32-bit assembly holds absolute addresses.
        pie=abi != "armeabi-v7a",
    )
