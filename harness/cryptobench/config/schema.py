"""The JSON Schema of a config, for editors. `python -m cryptobench.config.schema` rewrites it."""

import json

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from cryptobench.config.models import Config
from cryptobench.locations import bundled

SCHEMA_FILE = bundled("configs") / "config.schema.json"


class _ForEditors(GenerateJsonSchema):
    """Defaults are left out: the models hold them parsed, which is not how a config writes them."""

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema_text() -> str:
    schema = Config.model_json_schema(schema_generator=_ForEditors)
    schema["patternProperties"] = {"^x-": {"description": "A place for anchors. cryptobench ignores it."}}
    return json.dumps({"$schema": _ForEditors.schema_dialect, **schema}, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(schema_text(), encoding="utf-8", newline="\n")
