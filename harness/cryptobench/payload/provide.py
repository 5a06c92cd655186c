"""The one way to get a payload: from the wheel, else from the cache, else by building it."""

from collections.abc import Sequence

from cryptobench.locations import bundled
from cryptobench.payload import prebuilt
from cryptobench.payload.artifact import ABIS, Artifact, BuildProgress
from cryptobench.payload.java import RUNTIMES, build_java
from cryptobench.payload.jni import build_jni, host_target
from cryptobench.payload.native import build_native, recipe_for
from cryptobench.payload.native.bridge import build_bridge
from cryptobench.payload.native.toolchain import zig
from cryptobench.study.libraries import library, library_names

PAYLOADS = ("java", "jni", *library_names("native"), *library_names("jni"))


def targets_of(name: str, abis: Sequence[str] = ABIS) -> Sequence[str]:
    return RUNTIMES if name == "java" else abis


def provide(name: str, target: str, progress: BuildProgress = lambda _: None) -> Artifact:
    """A native library or `jni` for an ABI, `jni` for `host`, or `java` for `art` or `jvm`.

    Threads and processes may call this together: one builds, and the others wait.
    Raises MissingToolError if this machine lacks what the build needs, and BuildError if it fails.
    """
    if name == "jni" and target == "host":
        target = host_target()
    if shipped := prebuilt.load(name, target, bundled("prebuilt")):
        return shipped
    if name == "java":
        return build_java(target, progress)
    if name == "jni":
        return build_jni(target, progress)
    if name in library_names("jni"):
        return build_bridge(recipe_for(library(name).base or name, target), zig(target), progress)
    return build_native(name, target, progress)
