"""Crypto++, with the per-file instruction flags of its GNUmakefile-cross."""

from collections.abc import Sequence
from pathlib import Path

from cryptobench.payload.artifact import BuildProgress
from cryptobench.payload.native.recipe import Configured, Files, Recipe, SourcePatch, Unit
from cryptobench.payload.native.registries import DebianSource
from cryptobench.payload.native.sources import PinnedSource

SOURCE = PinnedSource(
    name="cryptopp",
    version="8.9.0",
    package=DebianSource("libcrypto++", "trixie", "libcrypto++_8.9.0.orig.tar.gz"),
    sha256="ab5174b9b5c6236588e15a1aa1aaecb6658cdbe09501c7981ac8db276a24d9ab",
    root="cryptopp-CRYPTOPP_8_9_0",
    release_url="https://github.com/weidai11/cryptopp/archive/refs/tags/CRYPTOPP_8_9_0.tar.gz",
)

# Most of a file's compile time goes on the same headers, so each line is compiled as one unit.
# Files share a line only if their private names and macros do not clash.
_BATCHES = (
    "cryptlib misc allocate algparam filters queue mqueue fips140 hrtimer osrng randpool rng rc2",
    "modes strciphr authenc gcm chachapoly poly1305 hmac iterhash sha3 keccak_core rc5 rc6 twofish tftables",
    "rijndael rdtables des dessp blowfish bfinit idea arc4 tea seed threefish md5",
    "serpent donna_32 donna_64",
    "sha cpu integer nbtheory primetab algebra",
    "asn pubkey oaep rsa dsa gfpcrypt ecp xed25519",
    "dll",
)

# With SSSE3 the encryption round keys are stored doubled, for the SIMD code, but the one-block function
# reads them as single. GCM's hash key and tag mask, among others, come from that function.
MEND_SPECK128 = SourcePatch(
    pattern=r"^void SPECK128::Enc::ProcessAndXorBlock\(.*\n\{\n",
    replacement=r"""\g<0>    if (HasSSSE3()) {
        AdvancedProcessBlocks(inBlock, xorBlock, outBlock, BLOCKSIZE, 0);
        return;
    }
""",
)
# On arm64 HasNEON() is a constant, which `simd=off` could not switch.
_SWITCHABLE_NEON = SourcePatch(pattern=r"\bHasNEON\(\)", replacement="g_hasNEON")

_SCRYPT = Files(patterns=("scrypt.cpp", "salsa.cpp"))
_ENCODINGS = Files(patterns=("basecode.cpp", "hex.cpp", "pkcspad.cpp"))
_MODES = Files(patterns=("ccm.cpp", "cmac.cpp", "xts.cpp", "pssr.cpp"))
_NEON = ("neon_simd.cpp", "chacha_simd.cpp", "lea_simd.cpp", "speck128_simd.cpp")
_BLAKE2_SIMD = ("blake2b_simd.cpp", "blake2s_simd.cpp")
_PARTS = {
    "x86_64": (
        Files(patterns=("speck.cpp",), patches=(MEND_SPECK128,)),
        Files(patterns=("lea.cpp", "chacha.cpp", "chacha_simd.cpp", "sse_simd.cpp", "donna_sse.cpp")),
        Files(patterns=("lea_simd.cpp", "speck128_simd.cpp"), flags=("-mssse3",)),
        Files(patterns=("gcm_simd.cpp",), flags=("-mssse3", "-mpclmul")),
        Files(patterns=("rijndael_simd.cpp",), flags=("-msse4.1", "-maes")),
        Files(patterns=("sha_simd.cpp",), flags=("-msse4.2", "-msha")),
        Files(patterns=("chacha_avx.cpp",), flags=("-mavx2",)),
        Files(patterns=("blake2.cpp",)),
        Files(patterns=_BLAKE2_SIMD, flags=("-msse4.1",)),
    ),
    "arm64-v8a": (
        Files(patterns=("speck.cpp", "lea.cpp", "chacha.cpp"), patches=(_SWITCHABLE_NEON,)),
        Files(patterns=(*_NEON, "crc_simd.cpp"), flags=("-DCRYPTOPP_DISABLE_ARM_CRC32",)),
        Files(
            patterns=("rijndael_simd.cpp", "gcm_simd.cpp", "sha_simd.cpp"), flags=("-mcpu=generic+crypto",)
        ),
        Files(patterns=("blake2.cpp", *_BLAKE2_SIMD)),
    ),
    "armeabi-v7a": (
        Files(patterns=("speck.cpp", "lea.cpp", "chacha.cpp", *_NEON)),
        Files(patterns=("crc_simd.cpp", "rijndael_simd.cpp", "gcm_simd.cpp", "sha_simd.cpp")),
        Files(patterns=("sha1_armv4.S", "sha256_armv4.S", "sha512_armv4.S")),
        Files(patterns=("blake2.cpp", *_BLAKE2_SIMD)),
    ),
}


def recipe(abi: str) -> Recipe:
    batches = Configured(settings=_BATCHES, configure=_write_batches)
    return Recipe(
        source=SOURCE,
        parts=(batches, _ENCODINGS, _SCRYPT, _MODES, *_PARTS[abi]),
        # Without the first it does not ask musl for the CPU's features, and misses PMULL.
        flags=("-DCRYPTOPP_GETAUXV_AVAILABLE=1", "-DCRYPTOPP_NO_CPU_FEATURE_PROBES"),
        cxx_flags=("-std=c++17", "-DCRYPTOPP_ENABLE_NAMESPACE_WEAK=1"),
        includes=(".",),
        cxx_runtime=True,
    )


def _write_batches(source: Path, folder: Path, _cc: Sequence[str], _progress: BuildProgress) -> list[Unit]:
    units = []
    for names in map(str.split, _BATCHES):
        batch = folder / f"batch_{names[0]}.cpp"
        # By full path, since the adapter has files of the same names.
        lines = (f'#include "{source.as_posix()}/{name}.cpp"\n' for name in names)
        batch.write_text("".join(lines), encoding="utf-8")
        units.append(Unit(batch))
    return units
