"""The advice on random timings, against rules that are written here apart from the product's data."""

import itertools
import random
from dataclasses import replace

import pytest

from cryptobench.analysis.recommend import recommend
from cryptobench.study.cell import Cell
from cryptobench.study.passwords import MIB
from tests.analysis.test_advice import ARGON2ID, CHACHA, FILE, SECRETSTREAM, WRAP, exchange
from tests.stored import GCM, add_run, cell, phone, timed

LIBRARIES = ("platform", "tink", "bouncycastle", "libsodium", "libsodium-jni", "boringssl", "boringssl-jni")
NATIVE = ("libsodium", "boringssl")
FELT_NS = {"aead": 16e6, "signing": 16e6, "key-agreement": 1e8, "files": 1e9}
KINDS = {
    "aead": [GCM, CHACHA, cell(mode="CTR")],
    "signing": [Cell(library="", algorithm="Ed25519", size_bytes=64, operation="sign")],
    "key-agreement": [*map(exchange, ("X25519", "ML-KEM-768", "X25519MLKEM768"))],
    "files": [FILE, SECRETSTREAM],
    "password": [replace(ARGON2ID, memory_bytes=mib * MIB) for mib in (8, 19, 64)],
}


def shipped(each):
    return each.library.removesuffix("-jni")


def is_safe(purpose, each):
    if purpose == "files":
        return shipped(each) == "tink" or (shipped(each), each.algorithm) == (
            "libsodium",
            "XChaCha20-Poly1305",
        )
    return each.mode != "CTR" and each.algorithm != "ML-KEM-768" and each.memory_bytes != 8 * MIB


@pytest.mark.parametrize("seed", range(25))
def test_it_is_safe_adds_only_what_is_felt_and_shows_the_apps_time(store, seed):
    draw = random.Random(seed)
    asked = {
        purpose: [replace(kind, library=name) for kind in kinds for name in LIBRARIES if draw.random() < 0.5]
        for purpose, kinds in KINDS.items()
    }
    asked["key-storage"] = [WRAP, replace(WRAP, library="strongbox")]
    figures = {
        phone(number): {
            each: replace(timed(ns := 10 ** draw.uniform(3, 9.7)), first_op_ns=ns * draw.uniform(1, 3))
            for each in itertools.chain(*asked.values())
        }
        for number in range(draw.randint(1, 3))
    }

    def slowest_ns(purpose, each):
        name = "first_op_ns" if purpose in ("password", "key-storage") else "ns_per_op"
        return max(getattr(own[each], name) for own in figures.values())

    advice = recommend(add_run(store, figures))
    enough = {}
    for purpose, every in asked.items():
        # A library's own time counts only if it was not also called from Java.
        twins = [
            replace(it, library=shipped(it))
            for it in every
            if purpose == "password" and it.library != shipped(it)
        ]
        cells = [it for it in every if it not in twins]
        option, safe = advice.answers[purpose].advised, [it for it in cells if is_safe(purpose, it)]
        assert (option is None) == (not safe)
        if option is None:
            continue
        chosen = option.result.cell
        assert chosen in safe and chosen.library != "strongbox"
        assert option.cost == pytest.approx(slowest_ns(purpose, chosen))
        assert option.lacks_jni == (chosen.library in NATIVE)
        if purpose == "password":
            fitting = [it.memory_bytes for it in safe if slowest_ns(purpose, it) <= 5e8]
            assert chosen.memory_bytes == max(fitting, default=min(it.memory_bytes for it in safe))
            enough[purpose] = {
                shipped(it)
                for it in safe
                if it.memory_bytes == chosen.memory_bytes and slowest_ns(purpose, it) <= 5e8
            } or {shipped(chosen)}
        elif purpose in FELT_NS:
            rivals = [it for it in safe if it.algorithm == "X25519MLKEM768"] or safe
            rivals = [it for it in rivals if it.library not in NATIVE] or rivals
            least_ns = min(slowest_ns(purpose, it) for it in rivals)
            quick = [it for it in rivals if slowest_ns(purpose, it) - least_ns < FELT_NS[purpose]]
            assert chosen in quick or slowest_ns(purpose, chosen) < 1.05 * least_ns
            enough[purpose] = set(map(shipped, quick))

    added = [it.library for it in advice.libraries]
    for fewer in itertools.combinations(
        {*map(shipped, itertools.chain(*asked.values()))}, max(len(added) - 1, 0)
    ):
        assert not added or not all(own & {"platform", *fewer} for own in enough.values())
