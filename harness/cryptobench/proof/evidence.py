"""One process's proofs and checksums, and the comparisons that refuse them."""

from collections.abc import Callable
from dataclasses import dataclass

from cryptobench.payload.protocol import Proof, Sample, Transcript
from cryptobench.proof.fingerprint import WORD_BYTES, Fingerprint, word_of
from cryptobench.study.flags import Flag

_WORD_RANGE = 1 << 32
_SHOWN_BYTES = 8


class RefusedError(Exception):
    """The process did not prove its work. The message says what differed."""


class NoReferenceError(Exception):
    """Nothing independent can check the cell."""


@dataclass(frozen=True)
class Checked:
    reference: str
    flags: tuple[Flag, ...] = ()
    path: str | None = None


class Evidence:
    def __init__(self, transcript: Transcript, pool: int) -> None:
        self._pool = pool
        self._proofs: dict[tuple[int, str], Proof] = {}
        for proof in transcript.proofs:
            if self.has(proof.slot, proof.part):
                raise RefusedError(f"two proofs of slot {proof.slot}'s {proof.part}")
            self._proofs[proof.slot, proof.part] = proof
        _check_phases(transcript.samples)
        self._samples: list[tuple[int, Sample]] = []
        self._total_ops = 0
        for sample in transcript.samples:
            self._samples.append((self._total_ops, sample))
            self._total_ops += sample.ops
        lead_ins = [sample for sample in transcript.samples if sample.phase == "lead"]
        measured_ops = min(sum(sample.ops for sample in (*transcript.measured, *lead_ins)), pool)
        self.slots = sorted(n % pool for n in range(self._total_ops - measured_ops, self._total_ops))
        """Those that the measured samples wrote."""
        self.last_slot = (self._total_ops - 1) % pool

    def has(self, slot: int, part: str) -> bool:
        return (slot, part) in self._proofs

    def proof(self, slot: int, part: str) -> Proof:
        if not self.has(slot, part):
            raise RefusedError(f"no proof of slot {slot}'s {part}")
        return self._proofs[slot, part]

    def whole(self, slot: int, part: str) -> bytes:
        proof = self.proof(slot, part)
        if len(proof.tail) != proof.length:
            raise RefusedError(
                f"slot {slot}'s {part} has {proof.length} bytes, but {len(proof.tail)} were sent"
            )
        return proof.tail

    def match(
        self, slot: int, part: str, expected: Fingerprint, reference: str, random_bytes: int = 0
    ) -> None:
        """Compare a part with what the reference gave, but for its last `random_bytes`."""
        proof, what = self.proof(slot, part), f"slot {slot}'s {part}"
        if proof.length != expected.length:
            raise RefusedError(f"{what} has {proof.length} bytes, where {reference} gives {expected.length}")
        if len(proof.tail) != len(expected.tail):
            raise RefusedError(
                f"{what} came with a tail of {len(proof.tail)} bytes, not {len(expected.tail)}"
            )
        before_tail = expected.length - len(expected.tail)
        if proof.crc32 != expected.crc32:
            raise RefusedError(
                f"the first {before_tail} bytes of {what} have CRC-32 {proof.crc32:08x}, "
                f"where {reference} gives {expected.crc32:08x}"
            )
        for at in range(len(expected.tail) - random_bytes):
            if proof.tail[at] != expected.tail[at]:
                got, wanted = (tail[at : at + _SHOWN_BYTES].hex() for tail in (proof.tail, expected.tail))
                raise RefusedError(
                    f"{what} has {got} from byte {before_tail + at} of {expected.length}, "
                    f"where {reference} gives {wanted}"
                )

    def check_forgery(self, forged: str) -> None:
        if self.whole(0, "forgery") != b"\0":
            raise RefusedError(f"the library accepted a forged {forged}")

    def check_checksums(self, part: str, length: int, word: Callable[[int], int]) -> None:
        """Recompute every sample's checksum, where `word` gives the first word of a slot's part."""
        words: dict[int, int] = {}
        for slot in range(min(self._pool, self._total_ops)):
            words[slot] = word(slot)
            if slot in self.slots:
                # Past a short output, the word holds whatever the library left in its buffer.
                reported = self.proof(slot, part).word
                if (reported - words[slot]) % (1 << 8 * min(length, WORD_BYTES)):
                    raise RefusedError(f"slot {slot}'s {part} begins with word {reported}, not {words[slot]}")
                words[slot] = reported
        known_range = _WORD_RANGE if len(self.slots) == len(words) else 1 << 8 * min(length, WORD_BYTES)
        for index, (first_op, sample) in enumerate(self._samples):
            expected = self._sum(first_op, sample.ops, words)
            if (sample.checksum - expected) % known_range:
                raise RefusedError(
                    f"{_name(index, sample)} has checksum {sample.checksum}, where its {sample.ops} "
                    f"operations give {expected}: not all of them wrote the right output"
                )

    def check_zero_checksums(self) -> None:
        for index, (_, sample) in enumerate(self._samples):
            if sample.checksum:
                raise RefusedError(f"{_name(index, sample)} has checksum {sample.checksum}, not 0")

    def check_random_checksums(self, part: str, *, fresh: bool) -> None:
        """What can be said when outputs are random. `fresh`: the first word must change every time."""
        self.check_random_words({slot: word_of(self.whole(slot, part)) for slot in self.slots}, fresh=fresh)

    def check_random_words(self, words: dict[int, int], *, fresh: bool) -> None:
        """The same, given the first word of each proved slot."""
        for index, (first_op, sample) in enumerate(self._samples):
            if sample.checksum == 0:
                raise RefusedError(f"{_name(index, sample)} has checksum 0: its operations wrote nothing")
            if any(
                n % self._pool not in words for n in range(first_op, first_op + min(sample.ops, self._pool))
            ):
                continue
            proved = self._sum(first_op, sample.ops, words)
            if first_op >= self._total_ops - len(self.slots):
                if sample.checksum != proved:
                    raise RefusedError(
                        f"{_name(index, sample)} has checksum {sample.checksum}; its proofs give {proved}"
                    )
            elif fresh and sample.checksum == proved:
                raise RefusedError(f"{_name(index, sample)} repeated outputs that must be new each time")

    def check_distinct(self, part: str) -> None:
        seen: dict[bytes, int] = {}
        for slot in self.slots:
            if (first := seen.setdefault(self.whole(slot, part), slot)) != slot:
                raise RefusedError(
                    f"slots {first} and {slot} have the same {part}, which must be new each time"
                )

    def _sum(self, first_op: int, ops: int, words: dict[int, int]) -> int:
        rounds, rest = divmod(ops, self._pool)
        partial = sum(words[n % self._pool] for n in range(first_op, first_op + rest))
        return (rounds * sum(words.values()) + partial) % _WORD_RANGE


def _check_phases(samples: list[Sample]) -> None:
    if not samples or (samples[0].phase, samples[0].ops) != ("first", 1):
        raise RefusedError("the samples do not begin with one operation of phase `first`")
    # A lead-in is checked as the turn that it comes before.
    phases = [sample.phase.replace("lead", "measure") for sample in samples[1:]]
    measured = phases.count("measure")
    if phases != ["warmup"] * (len(phases) - measured) + ["measure"] * measured or (phases and not measured):
        raise RefusedError("the samples after the first are not a warm-up followed by measuring")
    for index, sample in enumerate(samples):
        if sample.ops < 1 or sample.wall_ns < 0:
            raise RefusedError(f"{_name(index, sample)} has {sample.ops} operations in {sample.wall_ns} ns")


def _name(index: int, sample: Sample) -> str:
    return f"sample {index} ({sample.phase})"
