"""One point of a matrix."""

import json
from dataclasses import dataclass, field, fields, replace

from cryptobench.study.catalogue import FUNCTION, algorithms
from cryptobench.study.units import format_size


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    """Every value is in the catalogue's spelling. An axis that does not apply is None.

    This is the one list of axes. A config gets a key for each that has an `about`, which editors show.
    """

    library: str = field(metadata={"about": "Whose code does the work."})
    algorithm: str = field(
        metadata={"about": "A name such as AES, or one that says more, such as AES-256-GCM."}
    )
    mode: str | None = field(default=None, metadata={"about": "A block cipher's mode."})
    padding: str | None = field(
        default=None, metadata={"about": "By default PKCS5Padding for ECB and CBC, else NoPadding."}
    )
    key_bits: int | None = field(
        default=None, metadata={"about": "The size of the key, or of the derived key."}
    )
    iterations: int | None = field(
        default=None, metadata={"about": "Of PBE or PBKDF2; Argon2's passes; bcrypt's cost."}
    )
    memory_bytes: int | None = field(
        default=None,
        metadata={"about": "What Argon2 or scrypt fills, such as 19 MiB.", "config_key": "memory"},
    )
    lanes: int | None = field(default=None, metadata={"about": "The parallelism, p, of Argon2 or scrypt."})
    aad_bytes: int | None = field(
        default=None, metadata={"about": "An AEAD's associated data. 0 by default."}
    )
    size_bytes: int | None = field(
        default=None,
        metadata={"about": "The message's length, such as 1350 or 16 KiB.", "config_key": "size"},
    )
    chunk_bytes: int | None = field(
        default=None,
        metadata={"about": "How much a stream takes at a time. 64 KiB by default.", "config_key": "chunk"},
    )
    operation: str = field(metadata={"about": "What is timed. By default the algorithm's usual operation."})
    accel: str = field(
        default="on", metadata={"about": "Whether the library may use the CPU's crypto instructions."}
    )
    core: str = field(
        default="big", metadata={"about": "Which core runs the cell: big, little, any or a number."}
    )
    function: str | None = field(
        default=None, metadata={"about": "A function of your own: com.acme.Vault#seal, or a C name."}
    )
    undo: str | None = field(default=None, compare=False)
    """The function that reverses it, for the proof alone."""
    input: str | None = None
    """The absolute path of the user's own data, whose length is `size_bytes`."""
    input_id: str | None = field(default=None, compare=False)
    """The SHA-256 of `input`. Later files of equal content in one benchmark end in `-2`, `-3` and so on."""

    @property
    def key(self) -> str:
        """What identifies the cell across runs. A new axis leaves it alone, and so does moving the input."""
        values = {axis: value for axis in AXES if (value := getattr(self, axis)) is not None}
        if self.input_id is not None:
            values.pop("input", None)
            values["input_id"] = self.input_id
        return json.dumps(values, sort_keys=True)

    @property
    def has_algorithm(self) -> bool:
        """False for a user's function without `same_as`."""
        return self.algorithm != FUNCTION.name

    @property
    def in_any_library(self) -> "Cell":
        """What `versus` pairs by. A function with `same_as` is paired with that algorithm too."""
        return replace(self, library="", function=None if self.has_algorithm else self.function)

    @property
    def transformation(self) -> str:
        """The algorithm as people write it, such as `AES-128/CBC/PKCS5Padding`."""
        if self.function:
            return f"{self.function} ({self.algorithm})" if self.has_algorithm else self.function
        padding = None if self.padding == "NoPadding" else self.padding
        return "/".join(part for part in (self._sized_name, self.mode, padding) if part)

    @property
    def _sized_name(self) -> str:
        entry = algorithms().get(self.algorithm)
        if not self.key_bits or (entry and entry.runs_as):
            return self.algorithm
        if entry and entry.family in ("mac", "kdf") and entry.key_bits_range:
            # HMAC-512 and HMAC-SHA512-256 would read as the names of hashes.
            is_usual = self.key_bits in entry.key_bits
            return self.algorithm if is_usual else f"{self.algorithm} ({self.key_bits}-bit key)"
        stem = entry.stem if entry else self.algorithm
        return f"{stem}-{self.key_bits}{self.algorithm.removeprefix(stem)}"

    def __str__(self) -> str:
        return self.name_with()

    def name_with(self, size_unit: str | None = None) -> str:
        parts = [self.library, self.transformation, self.operation]
        if self.size_bytes is not None:
            parts.append(format_size(self.size_bytes, size_unit))
        if self.iterations:
            parts.append(f"{self.iterations} iteration{'s' * (self.iterations > 1)}")
        if self.memory_bytes:
            parts.append(f"memory={format_size(self.memory_bytes)}")
        if self.lanes:
            parts.append(f"lanes={self.lanes}")
        if self.chunk_bytes:
            parts.append(f"chunk={format_size(self.chunk_bytes)}")
        if self.aad_bytes:
            parts.append(f"aad={self.aad_bytes}")
        if self.accel != "on":
            parts.append(f"accel={self.accel}")
        if self.core != "big":
            parts.append(f"core={self.core}")
        return " ".join(parts)


AXES = tuple(member.name for member in fields(Cell) if member.compare)
