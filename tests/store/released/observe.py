"""The names that a program can use. Run by the last release, this wrote interface.yaml."""

import json

import click

from cryptobench import api, errors
from cryptobench.cli import main
from cryptobench.locations import bundled


def interface():
    schema = json.loads((bundled("configs") / "config.schema.json").read_text("utf-8"))
    return {
        **dict(_commands(main, "cryptobench")),
        **dict(_config_keys(schema, schema, "config")),
        "api": list(api.__all__),
        "exit codes": [code.value for code in errors.ExitCode],
    }


def _commands(command, path):
    yield path, [name for parameter in command.params for name in parameter.opts if name.startswith("--")]
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _config_keys(schema, node, path):
    """Of the top, and of each block directly under it."""
    if "$ref" in node:
        node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    if keys := node.get("properties"):
        yield path, list(keys)
        for key in keys if path == "config" else ():
            yield from _config_keys(schema, keys[key], f"{path}.{key}")
        return
    for child in (*node.get("anyOf", ()), node.get("items"), node.get("additionalProperties")):
        if isinstance(child, dict):
            yield from _config_keys(schema, child, path)
