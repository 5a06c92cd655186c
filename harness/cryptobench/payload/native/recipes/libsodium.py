"""libsodium, with the switches of its own build.zig."""

from cryptobench.payload.native.recipe import Files, Recipe, SourcePatch
from cryptobench.payload.native.registries import Crate
from cryptobench.payload.native.sources import PinnedSource

SOURCE = PinnedSource(
    name="libsodium",
    version="1.0.22",
    package=Crate("libsodium-sys-stable", "1.24.3"),
    sha256="1f55c1c508d31e2cf0a649c9c889e4bcf554cbfb2a6803f049f219784b044283",
    inner_archive="libsodium-sys-stable-1.24.3/LATEST.tar.gz",
    root="libsodium-stable",
)

_TOP = "src/libsodium"
_FOLDERS = """
    crypto_aead/aegis256 crypto_aead/aes256gcm crypto_aead/*chacha20poly1305 crypto_aead/aegis128l
    crypto_auth/hmacsha256 crypto_auth/hmacsha512 crypto_core crypto_generichash crypto_hash/sha*
    crypto_kdf/hkdf crypto_kem/mlkem768 crypto_onetimeauth/poly1305 crypto_pwhash crypto_scalarmult/curve25519
    crypto_secretstream crypto_sign/ed25519 crypto_stream/chacha20 crypto_stream/salsa20 crypto_verify
    crypto_xof/shake* randombytes/sysrandom sodium
"""
_SINGLE_FILES = ("crypto_secretbox/crypto_secretbox_easy.c", "randombytes/randombytes.c")
_RUNTIME = f"{_TOP}/sodium/runtime.c"

_HAVE = """
    ATOMIC_OPS C11_MEMORY_FENCES GCC_MEMORY_FENCES INLINE_ASM INTTYPES_H STDINT_H CATCHABLE_ABRT
    CATCHABLE_SEGV CLOCK_GETTIME GETPID MADVISE MLOCK MMAP MPROTECT NANOSLEEP POSIX_MEMALIGN PTHREAD RAISE
    SYSCONF SYS_AUXV_H SYS_MMAN_H SYS_PARAM_H SYS_RANDOM_H WEAK_SYMBOLS GETAUXVAL GETRANDOM
"""
"""build.zig lacks the last two, which `configure` finds. Without getauxval, no ARM CPU has AES."""
_HAVE_BY_ABI = {
    "arm64-v8a": "TI_MODE ARMCRYPTO",
    "armeabi-v7a": "",
    "x86_64": """
        TI_MODE AMD64_ASM AVX_ASM CPUID XGETBV_ASM MMINTRIN_H EMMINTRIN_H PMMINTRIN_H TMMINTRIN_H SMMINTRIN_H
        AVXINTRIN_H AVX2INTRIN_H AVX512FINTRIN_H WMMINTRIN_H RDRAND
    """,
}
_FLAGS = (
    "-D_GNU_SOURCE",
    "-DCONFIGURED=1",
    "-DNATIVE_LITTLE_ENDIAN=1",
    "-DASM_HIDE_SYMBOL=.hidden",
    "-DTLS=_Thread_local",
    "-fno-strict-aliasing",
    "-fno-strict-overflow",
    "-flax-vector-conversions",
)

# The library keeps what it detected in a static variable. This lets the adapter mask it, for `accel`.
_MASK_FEATURES = SourcePatch(
    pattern=r"return _cpu_features\.has_(aesni|pclmul|armcrypto);",
    replacement=r"extern int cb_hide_\1; return _cpu_features.has_\1 && !cb_hide_\1;",
)


def recipe(abi: str) -> Recipe:
    flags = (*_FLAGS, *(f"-DHAVE_{name}=1" for name in f"{_HAVE} {_HAVE_BY_ABI[abi]}".split()))
    files = [*(f"{folder}/**/*.c" for folder in _FOLDERS.split()), *_SINGLE_FILES]
    if abi == "x86_64":
        files += ["crypto_scalarmult/curve25519/sandy2x/sandy2x.S", "crypto_stream/salsa20/xmm6/*.S"]
    return Recipe(
        source=SOURCE,
        parts=(
            Files(patterns=tuple(f"{_TOP}/{file}" for file in files), without=(_RUNTIME,), flags=flags),
            Files(patterns=(_RUNTIME,), flags=flags, patches=(_MASK_FEATURES,)),
        ),
        # `configure` would write version.h. The one for Visual Studio is ready made.
        includes=(f"{_TOP}/include/sodium", "builds/msvc"),
    )
