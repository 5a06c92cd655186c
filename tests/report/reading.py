"""Rendering a store, and reading the result back as its users would."""

import html
import re
import shutil
import subprocess
from pathlib import Path

from cryptobench.report.write import write_report
from cryptobench.store.store import Store
from tests.needs import tool

HOSTILE = [
    "<script>window.hacked=1</script>",
    "50%_a&b#",
    r"\input{x}",
    "$x$",
    "=1+1",
    "../x",
    "測試 Телефон",
    '"><img src=x onerror=window.hacked=1>',
    "[a]*~^|--\x1b[2J\U0010fffd",
]


def render(results_dir, run_id=None):
    """The run's folder."""
    with Store.open(results_dir) as store:
        return write_report(store, run_id, results_dir).parent


def page_text(folder):
    source = (folder / "index.html").read_text(encoding="utf-8")
    source = re.sub(r"<(style|script)>.*?</\1>", "", source, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", source)).split())


def compile_tex(source: Path):
    """Gives the PDF's text. Fails on any error, and on anything that sticks out of the page."""
    command = [
        tool("pdflatex"),
        "-interaction=nonstopmode",
        "-halt-on-error",
        "-no-shell-escape",
        source.name,
    ]
    done = subprocess.run(command, cwd=source.parent, capture_output=True, check=False)
    log = source.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
    assert done.returncode == 0, log[-3000:]
    assert (
        re.findall(
            r"^(?:Overfull|Missing character|LaTeX Warning: Float too large).*\n.*", log, flags=re.MULTILINE
        )
        == []
    )
    assert "multiply defined" not in log
    return pdf_text(source.with_suffix(".pdf"))


def pdf_text(pdf):
    done = subprocess.run([tool("pdftotext"), "-enc", "UTF-8", pdf, "-"], capture_output=True, check=True)
    return " ".join(done.stdout.decode().split())


def compile_tables_alone(folder, scratch, document_class="article", figures=()):
    """Every table in a plain paper with only the packages that they ask for."""
    shutil.copytree(folder / "tables", scratch / "tables")
    lines = [
        rf"\documentclass{{{document_class}}}\usepackage{{booktabs,longtable,graphicx}}\begin{{document}}"
    ]
    for file in sorted((folder / "tables").iterdir()):
        lines.append(rf"Text. \input{{tables/{file.name}}}\clearpage")
    for file in figures:
        shutil.copy(file, scratch)
        lines.append(rf"\begin{{figure}}\includegraphics[width=\linewidth]{{{file.name}}}\end{{figure}}")
    (scratch / "paper.tex").write_text("\n".join([*lines, r"\end{document}"]), encoding="utf-8")
    return compile_tex(scratch / "paper.tex")
