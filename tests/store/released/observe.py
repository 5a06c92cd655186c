"""What programs can see of cryptobench, as JSON. Run by a released version, it wrote the files beside it."""

import inspect
import json

import click
from click.testing import CliRunner

from cryptobench import api, errors
from cryptobench.cli import main
from cryptobench.locations import bundled

FORMATS = ("csv", "json", "samples", "markdown", "bencher", "github-action-benchmark")


def outputs(results_dir):
    def printed(*arguments):
        return CliRunner().invoke(main, [*arguments, "--results", str(results_dir)]).stdout

    frames = {}
    for name in api.__all__:
        frame = getattr(api, name)(results_dir)
        frames[name] = {"types": frame.dtypes.astype(str).to_dict(), "csv": frame.to_csv(index=False)}
    return {
        "exports": {name: printed("export", "--format", name) for name in FORMATS},
        "commands": {name: json.loads(printed(name, "--json")) for name in ("runs", "compare", "recommend")},
        "frames": frames,
    }


def interface():
    """One line for each thing that a program may rely on."""
    schema = json.loads((bundled("configs") / "config.schema.json").read_text("utf-8"))
    return sorted({*_commands(main, "cryptobench"), *_config_keys(schema, schema, "config"), *_python()})


def _commands(command, path):
    yield path
    for parameter in command.params:
        for name in parameter.opts:
            shape = "flag" if getattr(parameter, "is_flag", False) else "value"
            yield f"{path} {name} {shape} multiple={parameter.multiple} required={parameter.required}"
            yield from (f"{path} {name}={choice}" for choice in getattr(parameter.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _config_keys(schema, node, path):
    if "$ref" in node:
        node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    if path.count(".") < 3:
        yield from (f"{path}={value}" for value in node.get("enum", ()))
    for key, child in node.get("properties", {}).items():
        yield f"{path}.{key}"
        yield from _config_keys(schema, child, f"{path}.{key}")
    for child in (*node.get("anyOf", ()), *filter(None, [node.get("items")])):
        yield from _config_keys(schema, child, path)


def _python():
    for name in api.__all__:
        for at, parameter in enumerate(inspect.signature(getattr(api, name)).parameters.values()):
            yield f"api.{name} {at}: {parameter.name}={parameter.default!r}"
    yield from (f"exit {code.name}={code.value}" for code in errors.ExitCode)
    for name, kind in vars(errors).items():
        if isinstance(kind, type) and issubclass(kind, errors.CryptobenchError):
            yield f"errors.{name} exits with {kind.exit_code.value}"
            yield from (f"errors.{name} is {base.__name__}" for base in kind.__mro__[1:])
