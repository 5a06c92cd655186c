"""Peak memory over a 1 GiB stream, on the workstation, in every library that is called streaming."""

import json
import tempfile
from pathlib import Path

from cryptobench import api
from cryptobench.study.flags import Flag
from tests.benchmarks.product import COMMAND, cost_of
from tests.benchmarks.table import report

MOST_MB = 100
_WITH_GCM = ["tink", "bouncycastle", "sunjce", "openssl", "boringssl", "mbedtls", "wolfcrypt", "cryptopp"]
_STREAM = {"operation": ["stream_encrypt", "stream_decrypt"], "size": "1 GiB"}
_BENCHMARKS = [
    {"library": _WITH_GCM, "algorithm": "AES-256-GCM", **_STREAM},
    {"library": "libsodium", "algorithm": "XChaCha20-Poly1305", **_STREAM},
]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "streams.yaml")
        config.write_text(json.dumps({"benchmarks": _BENCHMARKS}), encoding="utf-8")
        options = ["--device", "host", "--quick", "--quiet", "--results", folder]
        cost_of([*COMMAND, "run", "--config", config, *options])
        results = api.load_results(Path(folder)).fillna({"flags": ""})

    for result in results.to_dict("records"):
        what = f"peak memory, {result['operation']} of 1 GiB in {result['library']}"
        if result["status"] != "ok":
            report(what, f"{result['status']}: {result['reason']}")
        elif Flag.HOLDS_MESSAGE in result["flags"].split():
            report(what, "marked as holding the whole message")
        else:
            peak_mb = result["peak_rss_bytes"] / 1e6
            report(what, f"{peak_mb:.0f} MB", f"under {MOST_MB} MB", peak_mb < MOST_MB)


if __name__ == "__main__":
    main()
