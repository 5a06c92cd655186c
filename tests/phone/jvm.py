"""The folder behind the JVM-backed `app_process`: `python -m tests.phone.jvm FOLDER`."""

import hashlib
import shutil
import sys
from pathlib import Path


def prepare(folder):
    from cryptobench.payload.java import JVM_OPTIONS
    from cryptobench.payload.provide import provide

    dex, classes = (provide("java", target, lambda _: None).files for target in ("art", "jvm"))
    folder.mkdir(parents=True, exist_ok=True)
    for jar in classes:
        shutil.copyfile(jar, folder / jar.name)
    texts = {
        "dex.sha256": [hashlib.sha256(jar.read_bytes()).hexdigest() for jar in dex],
        "options": [*JVM_OPTIONS, "-cp", ":".join(f"/jvm/{jar.name}" for jar in classes)],
        "home": [str(Path(shutil.which("java")).resolve().parents[1])],
    }
    for name, lines in texts.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755)


if __name__ == "__main__":
    prepare(Path(sys.argv[1]))
