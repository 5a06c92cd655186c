import random
import re
import subprocess

import pytest

from cryptobench.report.document import Column, Entry, Table, Tag
from cryptobench.report.latex.escape import escape
from cryptobench.report.latex.tables import table_tex
from tests.needs import tool
from tests.report.reading import compile_tables_alone, compile_tex, pdf_text


def test_the_paper_report_compiles_with_every_table_and_figure(paper):
    source = (paper / "report.tex").read_text(encoding="utf-8")
    for file in [*(paper / "tables").iterdir(), *(paper / "figures").iterdir()]:
        assert f"{file.stem}}}" in source or f"{file.name}}}" in source
    text = compile_tex(paper / "report.tex")
    assert "CPU time to encrypt and decrypt a file: DES, on Synthetic Two (ms)" in text
    assert "Pérez de Algaba Sierra" in text
    assert "(continued)" in text, "a long table breaks across pages"
    assert "t on the logarithms" in text


@pytest.mark.parametrize("document_class", ["article", "IEEEtran"])
def test_each_table_and_a_figure_go_into_another_paper(paper, hostile, tmp_path, document_class):
    if not subprocess.run([tool("kpsewhich"), f"{document_class}.cls"], capture_output=True).stdout:
        pytest.skip("IEEEtran is missing. To enable: sudo apt-get install texlive-publishers")
    figure = next((paper / "figures").glob("perez2018-md5-size-*.pdf"))
    text = compile_tables_alone(paper, tmp_path / "paper", document_class, [figure])
    assert "knownerrorsinperez2018" in text.lower().replace(" ", "") and "Throughput (MB/s)" in text
    assert "=1+1" in compile_tables_alone(hostile, tmp_path / "hostile", document_class)


@pytest.mark.parametrize(
    ("rows", "columns", "environment"), [(12, 3, "table"), (12, 9, "table*"), (80, 3, "longtable")]
)
def test_only_a_long_table_is_a_longtable(rows, columns, environment):
    table = Table(title="T", columns=[Column("A", True)] * columns, rows=[[Entry("1,234")] * columns] * rows)
    assert re.search(r"\\begin\{(.*?)\}", table_tex(table, "t"))[1] == environment


def test_every_letter_that_is_spelled_out_compiles(tmp_path):
    letters = " ".join(map(chr, [*range(0x21, 0x250), *range(0x390, 0x460), *range(0x2010, 0x2270)]))
    source = rf"\documentclass{{article}}\begin{{document}}\raggedright {escape(letters)}\end{{document}}"
    (tmp_path / "letters.tex").write_text(source, encoding="utf-8")
    assert "[U+0416]" in compile_tex(tmp_path / "letters.tex")


def test_figures_are_vector_with_embedded_truetype(paper):
    figure = next((paper / "figures").glob("perez2018-md5-size-*.pdf"))
    fonts = subprocess.run([tool("pdffonts"), figure], capture_output=True, text=True, check=True).stdout
    assert "TrueType" in fonts and "Type 3" not in fonts
    assert b"/Subtype /Image" not in figure.read_bytes()
    assert all(words in pdf_text(figure) for words in ("Throughput (MB/s)", "1 KiB", "wolfcrypt"))


def test_awkward_names_stay_text(hostile):
    text = compile_tex(hostile / "report.tex")
    for name in ("50%_a&b#", r"\input{x}", "$x$", "=1+1", "../x", "<script>", "[U+6E2C][U+8A66]"):
        assert name in text
    assert "測" in (hostile / "report.tex").read_text(encoding="utf-8")
    figures = " ".join(map(pdf_text, (hostile / "figures").glob("x-spread*")))
    assert "$x$" in figures and r"../\input{x} 50%_a&b#" in figures


def test_any_shape_of_table_fits_the_page(tmp_path):
    chance = random.Random(1)
    (tmp_path / "run" / "tables").mkdir(parents=True)

    def words():
        letters = chance.choice(["abcdefghij klm", "MW", "0123456789,.", "AES-/_ PKCS", "Жé測"])
        return "".join(chance.choices(letters, k=chance.choice([1, 4, 12, 30, 90])))

    def entry(numeric):
        tags = tuple(Tag(f"t{chance.randrange(4)}", "why") for _ in range(chance.choice([0, 0, 2])))
        return (
            Entry(f"{10 ** chance.uniform(0, 7):,.1f}", margin="±10%", tags=tags)
            if numeric
            else Entry(words(), tags=tags)
        )

    for number in range(25):
        keys, figures = chance.randint(1, 7), chance.randint(0, 14)
        columns = [Column(words(), n >= keys) for n in range(keys + figures)]
        rows = [[entry(column.numeric) for column in columns] for _ in range(2)]
        table = Table(title=words(), columns=columns, rows=rows, key_columns=keys, note=words())
        (tmp_path / "run" / "tables" / f"{number}.tex").write_text(
            table_tex(table, str(number)), encoding="utf-8"
        )
    assert "(part 2 of" in compile_tables_alone(tmp_path / "run", tmp_path / "paper")


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("50%_a&b#", r"50{\%}{\_}a{\&}b{\#}"),
        (r"\input{x}", r"{\textbackslash}input{\{}x{\}}"),
        ("--resume", "-{}-resume"),
        ("Pe\u0301rez", r"P{\'e}rez"),
        ("a\n\nb", r"a{\textbackslash}n{\textbackslash}nb"),
        ("^^5c", r"{\textasciicircum}{\textasciicircum}5c"),
    ],
)
def test_escape(text, tex):
    assert escape(text) == tex
