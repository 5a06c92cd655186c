"""A study's verdicts as its reader meets them, and its tables and figures as a paper takes them."""

import csv
import io
import re
import statistics
import subprocess

import pytest

from cryptobench.config.load import load_study
from cryptobench.report.content.outline import document_of
from cryptobench.report.document import Column, Count, Entry, Figure, Table, Tag
from cryptobench.report.figures.files import pdf
from cryptobench.report.latex.references import references_bib
from cryptobench.report.latex.tables import table_tex
from cryptobench.report.stems import Stems
from cryptobench.report.terminal import run_summary
from cryptobench.store.store import Store
from tests.config.configs import benchmark, load
from tests.config.stored import analyse
from tests.report.reading import compile_tex, page_text, pdf_text, tool
from tests.report.synthetic import Invention, gcm, study_of


def document(folder):
    with Store.open(folder) as store:
        data = store.load()
        return document_of(data, store.history(data.run.id))


def test_the_first_screen_has_each_studys_result_and_links_to_its_evidence(paper, visit):
    page = visit(paper)
    links = page.locator("main > :first-child .study > a")
    assert links.count() == 5
    assert links.last.bounding_box()["y"] < 800
    links.nth(3).click()
    account = page.locator(links.nth(3).get_attribute("href")).locator(".account").first.inner_text()
    for words in (
        "Serpent is the fastest",
        "against Rijndael and Twofish",
        "\u00d7 (Test 1)",
        "Section 4.1",
        "warm",
    ):
        assert words in account


def test_a_claim_for_other_phones_is_not_one_that_a_run_could_fill(paper):
    assert re.search(r"On ARMv7, Twofish is faster than RC6\. does not apply", page_text(paper))


def test_the_export_has_the_quotient_of_the_exported_figures(tmp_path, cli):
    Invention().add(tmp_path, load_study("rachmat2019"))

    def rows(name):
        return list(
            csv.DictReader(io.StringIO(cli("export", "--format", name, "--results", tmp_path).stdout))
        )

    claims = rows("claims")
    assert " ".join(list(claims[0])[:10]) == (
        "study device claim source verdict scope ratio ratio_low ratio_high reason"
    )
    first = claims[0]
    assert (first["device"], first["source"], first["verdict"]) == ("SYN1", "Section 4.1", "does not hold")
    rival, operation = re.search(r"Serpent takes .* as long as (\w+) \((\w+)\)", first["reason"]).groups()
    times = {
        it["algorithm"]: float(it["ns_per_op"])
        for it in rows("csv")
        if (it["operation"], it["key_bits"]) == (operation, "256")
    }
    assert float(first["ratio"]) == pytest.approx(times["Serpent"] / times[rival])
    assert 1 < float(first["ratio_low"]) < float(first["ratio"]) < float(first["ratio_high"])


def test_a_run_that_stopped_before_its_energy_pass_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.report.synthetic._add_energy", lambda *_: None)
    Invention(state="interrupted").add(tmp_path, load_study("saraiva2019", only=["size=1MiB"]))
    report = document(tmp_path)
    assert "Energy was not measured" in [tag.name for tag in report.cautions]
    assert report.answers[0].statuses[-1] == Count("pending energy", 38)
    drains = report.verdicts[0].evidence.blocks[0].accounts[1]
    assert ("Why", "Energy was not measured; --resume adds it.") in drains.facts
    with Store.open(tmp_path) as store:
        assert "Energy was not measured" in run_summary(store.load(), None)


def test_a_table_against_the_paper_has_short_labels_and_ratios_in_one_piece(tmp_path):
    Invention().add(tmp_path, load_study("perez2018", only=["benchmark=rsa"]))
    (table,) = [it for it in document(tmp_path).items() if isinstance(it, Table) and "(kB/s), on" in it.title]
    label, ours, *theirs = table.rows[-1]
    assert re.fullmatch(r"\w+, decrypt", label.text)
    assert theirs[-1].value == pytest.approx(statistics.median(ours.value / it.value for it in theirs[:4]))
    assert "(part " not in table_tex(table, "t")


def test_a_figure_says_itself_what_it_leaves_out(tmp_path):
    Invention().add(tmp_path, study_of(*(gcm(aad_bytes=n) for n in range(25))))
    (ranking,) = [it for it in document(tmp_path).items() if isinstance(it, Figure) and "ranking" in it.name]
    (tmp_path / "figure.pdf").write_bytes(pdf(ranking.chart, {}).content)
    assert "The fastest 20 of 25" in pdf_text(tmp_path / "figure.pdf")


def test_decimal_points_line_up_and_footnotes_give_no_orders(tmp_path):
    flag = Tag("unfinished", "The run stopped. Run the same command with --resume.")
    figures = [Entry("7.25", margin="±12%"), Entry("7.5", margin="\u221220% +31%", tags=(flag,)), Entry("7")]
    table = Table(title="T", columns=[Column("Time", True)], rows=[[it] for it in figures])
    source = tmp_path / "paper.tex"
    tex = table_tex(table, "t")
    source.write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{tex}\end{{document}}", "utf-8"
    )
    assert "resume" not in compile_tex(source)
    boxes = subprocess.check_output([tool("pdftotext"), "-bbox", source.with_suffix(".pdf"), "-"], text=True)
    starts = re.findall(r'xMin="(\d+\.\d)[^>]*>7', boxes)
    assert (len(starts), len(set(starts))) == (3, 1)


def test_a_long_file_name_ends_with_a_whole_word():
    name = Stems(()).new("perez2018\nAverage throughput of Blowfish and its relatives")
    assert name == "perez2018-average-throughput-of-blowfish-and-its"


def test_bibtex_reads_the_references(paper, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    study = load("name: mine\ncitation: 'Me & you: 50% of {a'\n" + benchmark())
    own = analyse(lambda data: references_bib(data.run), study, lambda cell: 1).partition("@misc{crypto")[0]
    (tmp_path / "references.bib").write_text(own + (paper / "references.bib").read_text("utf-8"), "utf-8")
    body = r"\nocite{*}\bibliographystyle{plain}\bibliography{references}"
    source = tmp_path / "paper.tex"
    source.write_text(
        rf"\documentclass{{article}}\begin{{document}}\raggedright A {body}\end{{document}}", "utf-8"
    )
    compile_tex(source)
    subprocess.run([tool("bibtex"), "paper"], cwd=tmp_path, check=True, capture_output=True)
    text = compile_tex(source)
    assert all(
        it in text for it in ("Salkanovic", "Sierra", "PRISEC", "Rachmat", "Alenezi", "you: 50% of {a")
    )
