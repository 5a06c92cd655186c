"""The .tex templates. Jinja escapes every value that is not marked as `Tex`."""

import functools
from pathlib import Path

import jinja2

from cryptobench.report.latex.escape import prose


class Tex(str):
    """Text that is LaTeX already."""


def render(name: str, **values: object) -> str:
    return _environment().get_template(name).render(values)


@functools.cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: value if isinstance(value, Tex) else prose(str(value)),
    )
