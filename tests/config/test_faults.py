"""What is wrong with a config is said with file, line, cause and the nearest valid value."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cryptobench.config.load import load_study
from cryptobench.errors import ConfigError
from cryptobench.locations import bundled
from tests.config.configs import benchmark, faults, load, write


def test_all_faults_come_at_once_in_the_order_of_their_lines():
    write(benchmark(library="opnessl"), "other.yaml")
    text = """
        name: aead
        include: [other.yaml]
        method: {precison: 2%}
        benchmarks:
          - name: one
            library: [openssl, boringsl]
            algorithm: AES
            mode: GCM
            key_bits: [128, 512]
            size: 1,5 MB
          - name: two
            library: openssl
            library: mbedtls
            algorithm: Blowfsh
            size: 64
        tables:
          - {name: t, rows: libary}
    """
    assert faults(text, only=["sise=1"]) == [
        'c.yaml:3: method.precison: unknown key "precison"; did you mean precision?',
        'c.yaml:6: benchmarks[0].library[1]: unknown library "boringsl"; did you mean boringssl?',
        "c.yaml:9: benchmarks[0].key_bits: AES takes 128, 192 or 256 bits, not 512",
        'c.yaml:10: benchmarks[0].size: the comma in "1,5 MB" is ambiguous; write 1.5 MB',
        "c.yaml:13: benchmarks[1].library: duplicate key, first on line 12; keep one, or write a list",
        'c.yaml:14: benchmarks[1].algorithm: unknown algorithm "Blowfsh"; did you mean Blowfish?',
        'c.yaml:17: tables[0].rows: unknown axis "libary"; did you mean library?',
        'other.yaml:3: benchmarks[0].library: unknown library "opnessl"; did you mean openssl?',
        '--only sise=1: unknown axis "sise"; did you mean size?',
    ]


@pytest.mark.parametrize(
    ("axes", "cause"),
    [
        ({"size": "[1,5 MB]"}, 'write 1.5 MB for one value, or "1, 5 MB" for two'),
        ({"size": "[64, 16,384]"}, "write 16384 for one value"),
        ({"algorithm": "PBKDF2", "iterations": "[1,500]"}, "write 1500 for one value"),
        ({"exclude": "[{size: [1,5 MB]}]"}, "exclude[0].size[0]: the comma"),
        ({"size": "17 GiB"}, "over the limit of 16 GiB"),
        ({"size": None}, "size: is missing"),
        ({"size": ""}, "size: has no value"),
        ({"size": "[]"}, "size: the list is empty"),
        ({"size": "[[1]]"}, "takes one value, not a list"),
        ({"library": None}, "library: is missing"),
        ({"library": "openssl, mbedtls"}, "goes in brackets"),
        ({"algorithm": None}, "algorithm: is missing"),
        ({"mode": None}, "AES needs a mode"),
        ({"mode": "NONE"}, "AES needs a mode"),
        ({"mode": "[GCM, NONE]"}, "NONE fits none"),
        ({"keysize": 128}, "did you mean key_bits?"),
        ({"max_time": "1s"}, "belongs under method"),
        ({"algorithm": "AES-512-GCM"}, "algorithm: AES takes 128, 192 or 256 bits, not 512"),
        ({"algorithm": "AES-256-GCM", "key_bits": 128}, "key_bits: 128 fits none"),
        ({"algorithm": "AES-CBC"}, "mode: GCM fits none"),
        ({"algorithm": "AES/CFB8/NoPadding"}, "is not measured"),
        ({"algorithm": "SHA-9"}, "unknown algorithm"),
        ({"algorithm": "AES/GCM/PKCS5Padding"}, "GCM takes NoPadding"),
        ({"algorithm": "RSA/ECB/NoPadding", "size": 64}, "is not measured"),
        ({"algorithm": "[AES, ChaCha20]", "key_bits": 128}, "ChaCha20 takes 256 bits, not 128"),
        ({"algorithm": "RC4", "mode": None, "key_bits": 100}, "a multiple of 8 from 40 to 2048"),
        ({"algorithm": "Blowfish"}, "GCM needs a 16-byte block"),
        ({"algorithm": "RSA", "mode": None}, "at most 214 bytes"),
        ({"algorithm": "RSA/ECB/PKCS1Padding", "mode": None}, "at most 245 bytes"),
        ({"algorithm": "RSA/ECB/PKCS5Padding", "mode": None}, "not PKCS5Padding"),
        ({"algorithm": "HMAC-512", "mode": None}, "could be the size of a hash"),
        ({"mode": "CMAC"}, "algorithm: AES-CMAC"),
        ({"mode": "XTS", "key_bits": 192}, "128 or 256 bits"),
        ({"mode": "XTS", "size": 15}, "at least 16 bytes"),
        ({"mode": "XTS", "size": "17 MiB"}, "at most 16 MiB"),
        ({"algorithm": "Twofish", "mode": "CCM"}, "for AES only"),
        ({"algorithm": "ECDSA", "mode": None, "curve": "P-265"}, "did you mean P-256?"),
        ({"algorithm": "JNI", "mode": None}, "jni_copy starts in Java"),
        ({"mode": "GCM-SIV", "key_bits": 192}, "128 or 256 bits"),
        ({"mode": "CBC", "padding": "NoPadding", "size": 1350}, "use 1360"),
        ({"mode": "CTS", "size": 15}, "at least 16 bytes"),
        ({"operation": "sign"}, "sign does not apply to AES"),
        ({"exclude": "[{mode: GCM}]"}, "the matrix is empty"),
        ({"exclude": "[{}]"}, "names no axis"),
        ({"exclude": "[{libary: openssl}]"}, "did you mean library?"),
        ({"size": None, "input": "absent.bin"}, "input: absent.bin: "),
        ({"size": None, "input": "."}, "not a regular file"),
        ({"input": "c.yaml"}, "takes the place of size"),
        ({"method": "{max_time: 20}"}, "needs a unit"),
        ({"method": "{precision: 0%}"}, "above 0%"),
        ({"method": "{repeats: 5, windows: 5}"}, "keep one"),
        ({"method": "fast"}, "expected lines of `key: value`"),
        ({"core": "!!python/name:os.system big"}, "has no meaning here"),
    ],
    ids=str,
)
def test_one_slip_is_one_fault(axes, cause):
    (fault,) = faults(benchmark(**axes))
    assert fault.startswith("c.yaml:")
    assert cause in fault


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("", "c.yaml:1: the file is empty"),
        ("- a", "c.yaml:1: not a config"),
        ("name: a", "c.yaml:1: benchmarks: there is nothing to measure"),
        ("benchmarks:\n\t- name: a", "c.yaml:2: a tab in the indentation"),
        ("name: a\nbenchmarks: [", "c.yaml:2: not valid YAML"),
        ("name: a\n---\nname: b", "c.yaml:3: a second document"),
        ("name: &a [*a]", "c.yaml:1: the alias *a"),
        ("name: a\nx-a: \x1b[2J", "c.yaml:2: the control character U+001B"),
        (b"name: a\n# P\xe9rez", "c.yaml:2: byte 0xE9 is not valid UTF-8"),
        (
            "include: papr.yaml",
            "c.yaml:1: include: papr.yaml: no such file or bundled config; did you mean paper",
        ),
        (
            "methd: &m {energy: on}\n" + benchmark(),
            'c.yaml:1: methd: unknown key "methd"; did you mean method?',
        ),
        ("adb_servers: lab\n" + benchmark(), 'c.yaml:1: adb_servers: "lab" is not HOST:PORT'),
        (
            benchmark() + benchmark().removeprefix("benchmarks:\n"),
            "c.yaml:7: benchmarks[1].name: duplicate name",
        ),
        (
            benchmark() + "tables: [{name: t, rows: size, unit: mAh}]",
            "c.yaml:7: tables[0]: time is given in ms",
        ),
        (
            benchmark() + "tables: [{name: t, rows: size, where: {mode: CBC}}]",
            "c.yaml:7: tables[0].where: picks none",
        ),
        (benchmark() + "tables: [{name: t}]", "c.yaml:7: tables[0].rows: is missing"),
        (benchmark() + "claims: [{text: t}]", "c.yaml:7: claims[0]: a claim has exactly one test"),
        (
            benchmark() + "claims: [{text: t, best: {mode: CBC}}]",
            "c.yaml:7: claims[0]: entry 1 of its test picks none",
        ),
    ],
    ids=range(18),
)
def test_faults_of_a_whole_file(content, start):
    (fault,) = faults(content)
    assert fault.startswith(start)


def test_a_fault_cannot_command_the_terminal_or_forge_a_line():
    (fault,) = faults(benchmark(library='"a\\e[2J\\nb"'))
    assert "a\\x1b[2J\\nb" in fault


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("quik.yaml", "did you mean quick.yaml"),
        (".", "a folder"),
        ("x" * 5000, "no such file"),
        ("", "a folder"),
    ],
    ids=range(4),
)
def test_a_config_that_is_not_there(name, cause):
    with pytest.raises(ConfigError, match=cause):
        load_study(name)


_LINES = (bundled("configs") / "saraiva2019.yaml").read_text(encoding="utf-8").split("\n")
_JUNK = [
    "",
    "~",
    "[]",
    "{}",
    "[[a]]",
    "{a: b}",
    "[{}]",
    "*packets",
    "0",
    "-1",
    '"\\0"',
    "[~]",
    "? [a]",
    "<<: a",
]


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.integers(0, len(_LINES) - 1), st.sampled_from(_JUNK)), min_size=1, max_size=3))
def test_a_damaged_config_loads_or_is_refused_by_line(edits):
    lines = list(_LINES)
    for index, junk in edits:
        lines[index] = f"{lines[index].partition(':')[0]}: {junk}"
    try:
        assert load("\n".join(lines)).cells
    except ConfigError as error:
        assert all(line.startswith("c.yaml:") for line in str(error).split("\n"))
