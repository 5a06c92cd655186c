"""Build the sdist, and from it the release wheel, which carries the payloads ready to run."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cryptobench.errors import CryptobenchError
from cryptobench.payload import prebuilt
from cryptobench.payload.provide import PAYLOADS, provide, targets_of
from cryptobench.study.libraries import libraries

ROOT = Path(__file__).resolve().parents[1]
SHIPPED = tuple(name for name in PAYLOADS if name not in libraries() or libraries()[name].in_wheel)


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def build(kind: str, source: Path, output: Path) -> Path:
    command = [sys.executable, "-m", "build", "--no-isolation", "--quiet", f"--{kind}"]
    subprocess.run([*command, "--outdir", str(output), str(source)], check=True, stdout=sys.stderr)
    (built,) = output.iterdir()
    return built


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--outdir", type=Path, default=ROOT / "dist")
    outdir = parser.parse_args().outdir

    artifacts = [provide(name, target, say) for name in SHIPPED for target in targets_of(name)]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        sdist = build("sdist", ROOT, scratch / "sdist")
        shutil.unpack_archive(sdist, scratch / "source")
        (source,) = (scratch / "source").iterdir()
        for artifact in artifacts:
            prebuilt.save(artifact, source / "harness" / "cryptobench" / "_bundled" / "prebuilt")
        wheel = build("wheel", source, scratch / "wheel")
        outdir.mkdir(parents=True, exist_ok=True)
        for file in (sdist, wheel):
            print(shutil.copy(file, outdir))


if __name__ == "__main__":
    try:
        main()
    except CryptobenchError as error:
        sys.exit(str(error))
