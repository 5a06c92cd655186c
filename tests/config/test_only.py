import pytest

from cryptobench.config.load import load_study
from cryptobench.errors import ConfigError


@pytest.mark.parametrize(
    ("only", "count"),
    [
        (["size=0.01 MB"], 172),
        (["size_bytes=10kb,100000"], 344),
        (["study=rachmat2019,Alenezi2020"], 58),
        (["study=rachmat2019", "study=alenezi2020"], 58),
        (["study=perez2018", "benchmark=aes", "library=wolfSSL, Bouncy Castle"], 64),
        (["algorithm=AES/CBC/PKCS7", "size=0.01 MB"], 2),
        (["algorithm=DESede", "key_bits=112", "size=1 MB"], 12),
        (["algorithm=AES-256-GCM,ChaCha20-Poly1305", "library=Crypto++", "accel=on"], 12),
        (["curve=P-256"], 10),
        (["mode=NONE"], 28),
        (["iterations=1000"], 68),
    ],
    ids=str,
)
def test_only_takes_a_configs_spellings(only, count):
    assert len(load_study("paper.yaml", only=only).cells) == count


@pytest.mark.parametrize(
    ("only", "cause"),
    [
        (["size=1 MiB"], "matches none of the study's cells, which have 16 KiB"),
        (["benchmark=hash", "mode=GCM"], "the other filters leave, which have no mode"),
        (["library=boringsl"], "did you mean boringssl"),
        (["benchmark=aed"], "did you mean aead"),
        (["size=1,5 MB"], "ambiguous"),
        (["size"], "write AXIS=V1,V2"),
        (["size=,"], "write AXIS=V1,V2"),
        (["size=[]"], "empty"),
    ],
    ids=str,
)
def test_only_that_is_wrong_or_matches_nothing(only, cause):
    with pytest.raises(ConfigError, match=cause):
        load_study("quick.yaml", only=only)
