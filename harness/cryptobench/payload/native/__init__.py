"""Builds the native payloads: one static executable for each library and ABI."""

import importlib

from cryptobench.errors import UsageError
from cryptobench.payload.artifact import Artifact, BuildProgress
from cryptobench.payload.native.executable import build_executable
from cryptobench.payload.native.recipe import Recipe
from cryptobench.payload.native.toolchain import zig
from cryptobench.study.libraries import library_names


def build_native(library: str, abi: str, progress: BuildProgress) -> Artifact:
    toolchain = zig(abi)
    return build_executable(recipe_for(library, abi), toolchain, progress)


def recipe_for(library: str, abi: str) -> Recipe:
    if library not in library_names("native"):
        raise UsageError(f"{library} is not a native library. Those are {', '.join(library_names('native'))}")
    recipe: Recipe = importlib.import_module(f"{__name__}.recipes.{library}").recipe(abi)
    return recipe
