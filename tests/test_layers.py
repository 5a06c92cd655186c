import ast
import graphlib
import re
import subprocess
import sys
from pathlib import Path

import cryptobench
from cryptobench.locations import bundled

LAYERS = [
    "errors", "locations", "text", "scratch", "study", "config", "devices", "sensors", "payload", "proof",
    "store", "analysis", "runner", "tuning", "doctor", "report", "api", "cli", "__main__",
]  # fmt: skip
ROOT = Path(cryptobench.__file__).parent


def imports():
    """For each module, the modules of the package that it imports, also inside functions."""
    files = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ROOT.rglob("*.py")}
    graph = {}
    for module, path in files.items():
        named = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                named |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
            elif isinstance(node, ast.Import):
                named |= {alias.name for alias in node.names}
        ours = {name.removeprefix("cryptobench.") for name in named if name.startswith("cryptobench.")}
        graph[module] = ours & files.keys()
    return graph


def test_imports_run_one_way():
    def layer(module):
        return LAYERS.index(module.partition(".")[0])

    graph = imports()
    assert [(module, used) for module in graph for used in graph[module] if layer(used) > layer(module)] == []
    assert set(graphlib.TopologicalSorter(graph).static_order()) == graph.keys()


def test_the_native_loops_files_call_each_other_one_way():
    files = (bundled("device_payload") / "native/loop").glob("*.c")
    code = {file.stem: re.sub(r"/\*.*?\*/", "", file.read_text("utf-8"), flags=re.DOTALL) for file in files}
    definition = re.compile(r"^(?!static|extern)\w[^\n(=]*?\b(cb_\w+)[(\[;]", re.MULTILINE)
    homes = {name: file for file, text in code.items() for name in definition.findall(text)}
    assert homes["cb_fail"] == "events"
    homes["CB_CHECK"] = "events"
    graph = {
        file: {homes[word] for word in re.findall(r"\w+", text) if word in homes} - {file}
        for file, text in code.items()
    }
    assert set(graphlib.TopologicalSorter(graph).static_order()) == graph.keys()


def test_analysis_is_given_values_and_reaches_no_store_or_device():
    values = {"store.records", "store.run_data", "payload.protocol"}
    used = set().union(*(used for module, used in imports().items() if module.startswith("analysis.")))
    assert {name for name in used if name.startswith(("store.", "devices.", "payload."))} == values


def test_the_study_model_needs_neither_pydantic_nor_yaml():
    modules = [f"cryptobench.study.{path.stem}" for path in (ROOT / "study").glob("[a-z]*.py")]
    program = f"import sys, {', '.join(modules)}; print(sorted({{'pydantic', 'yaml'}} & set(sys.modules)))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"
