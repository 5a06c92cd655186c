import ast
import graphlib
from pathlib import Path

import cryptobench

LAYERS = [
    "errors", "locations", "text", "study", "devices", "sensors", "payload", "proof", "store", "analysis",
    "runner", "doctor", "report", "api", "cli", "__main__",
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
