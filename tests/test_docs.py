import re
import shlex
from pathlib import Path

import click
import pytest

from cryptobench.cli import main
from cryptobench.report.exports.frames import RESULT_COLUMNS
from cryptobench.study.cell import AXES
from cryptobench.study.flags import Flag

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()}" not in readme] == []


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_a_guide_opens_with_a_question_a_command_and_its_output(page):
    opening = page.read_text("utf-8").partition("\n## ")[0]
    assert re.match(r"# .*\n\n\*\*.*?\?\*\*.*```sh\ncryptobench .*```text\n", opening, re.DOTALL)


def test_every_command_shown_is_one_that_the_parser_takes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("monsoon.csv").touch()
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    blocks = re.findall(r"^```sh\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    lines = re.findall(r"^cryptobench ([^|\n]+)", "".join(blocks), re.MULTILINE)
    assert len(lines) > 20
    for line in lines:
        command, words = main, shlex.split(line, comments=True)
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
        command.make_context(line, words)


def test_every_flag_is_in_the_manual():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    assert [flag for flag in Flag if f"`{flag}`" not in text] == []


def test_every_exported_column_is_in_the_reference():
    text = (ROOT / "docs/reference/results.md").read_text("utf-8")
    assert [name for name in RESULT_COLUMNS if name not in AXES and f"`{name}`" not in text] == []
