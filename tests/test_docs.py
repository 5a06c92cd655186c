import re
import shlex
from pathlib import Path

import click
import pytest

from cryptobench.cli import main
from cryptobench.study.flags import Flag

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_command_shown_is_one_that_the_parser_takes():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    lines = re.findall(r"^(?:\.venv/bin/)?cryptobench ([a-z]+(?: +(?:--|build|#).*)?)$", text, re.MULTILINE)
    assert len(lines) > 20
    for line in lines:
        command, words = main, shlex.split(line, comments=True)
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
        command.make_context(line, words)


def test_every_flag_is_in_the_manual():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    assert [flag for flag in Flag if f"`{flag}`" not in text] == []
