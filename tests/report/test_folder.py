import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matplotlib
import pytest
from click.testing import CliRunner

from cryptobench.cli import main
from cryptobench.config.load import load_study
from cryptobench.report import write
from cryptobench.report.figures.charts import Axis, Row, Rows
from cryptobench.report.figures.files import pdf
from tests.report.reading import page_text, pdf_text, render
from tests.report.synthetic import Invention, gcm, study_of

ONE, TWO = study_of(gcm()), study_of(gcm(), gcm("openssl"))


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_rendering_replaces_the_old_and_is_the_same(tmp_path):
    Invention().add(tmp_path, TWO)
    folder = render(tmp_path)
    first = files(folder)
    (folder / "tables" / "stale.tex").write_text("old", encoding="utf-8")
    (folder / "notes.txt").write_bytes(b"mine")
    assert files(render(tmp_path)) == first | {"notes.txt": b"mine"}


def test_a_failed_rendering_leaves_the_old_one(tmp_path, monkeypatch):
    Invention().add(tmp_path, TWO)
    before = files(folder := render(tmp_path))

    def full_disk(charts, style):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(write, "pdfs", full_disk)
    with pytest.raises(OSError, match="No space"):
        render(tmp_path)
    assert files(folder) == before and not list(tmp_path.glob(".report-*"))


@pytest.mark.parametrize("links", [True, False])
def test_latest_is_the_newest_run_whatever_is_rendered_last(tmp_path, monkeypatch, links):
    def refuse(*_, **__):
        raise PermissionError("symbolic links need a privilege")

    if not links:
        monkeypatch.setattr(Path, "symlink_to", refuse)
    ids = [Invention(hours=hour).add(tmp_path, ONE) for hour in range(3)]
    render(tmp_path, ids[0])
    assert ids[0] in page_text(tmp_path / "latest")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda run_id: render(tmp_path, run_id), [*ids, *ids]))
    render(tmp_path, ids[0])
    assert files(tmp_path / "latest") == files(tmp_path / ids[2])
    assert (tmp_path / "latest").is_symlink() == links


def test_no_name_leaves_the_results_folder(hostile):
    results = hostile.parent
    assert [path.name for path in results.parent.iterdir()] == ["results"]
    for path in [*(hostile / "tables").iterdir(), *(hostile / "figures").iterdir()]:
        assert re.fullmatch(r"[a-z0-9][a-z0-9-]{,180}\.(tex|pdf)", path.name)


def test_the_command_prints_the_path_or_the_fault(tmp_path):
    def report(*arguments):
        return CliRunner().invoke(main, ["report", *arguments, "--results", str(tmp_path)])

    assert (report().exit_code, "no results yet" in report().stderr) == (2, True)
    old, new = (Invention(hours=hour).add(tmp_path, ONE) for hour in range(2))
    assert report().stdout == f"{tmp_path / new / 'index.html'}\n"
    assert report(old).stdout == f"{tmp_path / old / 'index.html'}\n"
    assert (report("nope").exit_code, "no run matches 'nope'" in report("nope").stderr) == (2, True)


def test_figures_beyond_the_cap_are_named_and_can_be_had(tmp_path, monkeypatch):
    monkeypatch.setattr(write, "MAX_PDF_FIGURES", 1)
    Invention().add(tmp_path, TWO)
    folder = render(tmp_path)
    assert len(list((folder / "figures").iterdir())) == 1 and "1 of its 2 figures" in page_text(folder)
    CliRunner().invoke(main, ["report", "--all-figures", "--results", str(tmp_path)])
    assert len(list((folder / "figures").iterdir())) == 2 and "--all-figures" not in page_text(folder)


def test_a_figure_prints_any_text_without_a_warning(tmp_path, caplog):
    chart = Rows(Axis("x"), [Row(label=r"$\frac{x$ Ж 測 " + "\U0010fffd", text="1", colour="red", value=1)])
    with matplotlib.rc_context({"text.usetex": True, "savefig.bbox": "tight"}), warnings.catch_warnings():
        warnings.simplefilter("error")
        (tmp_path / "figure.pdf").write_bytes(pdf(chart, {"text.usetex": True}).content)
    assert r"$\frac{x$ Ж" in pdf_text(tmp_path / "figure.pdf")
    assert caplog.messages == []


def test_a_style_file_applies_to_the_pdfs_alone(tmp_path, cli):
    Invention().add(tmp_path / "reports", TWO)
    before = files(folder := render(tmp_path / "reports"))
    (tmp_path / "mine.mplstyle").write_text("font.family: DejaVu Serif\nfigure.figsize: 5, 3\n", "utf-8")
    assert cli("report", "--style", "mine.mplstyle").exit_code == 0
    after = files(folder)
    assert after["index.html"] == before["index.html"]
    for name in (name for name in after if name.endswith(".pdf")):
        assert b"DejaVuSerif" in after[name] and b"/MediaBox [ 0 0 360 " in after[name]
    assert cli("report", "--style", "ggplot").exit_code == 0
    refused = cli("report", "--style", "nope")
    assert (refused.exit_code, "nope is no file" in refused.stderr) == (2, True)


def test_another_config_changes_tables_claims_and_names_and_not_the_store(tmp_path, cli):
    measured = (
        "name: mine\nbenchmarks: [{library: [openssl, bouncycastle], algorithm: SHA-256, size: 1 KiB}]\n"
    )
    (tmp_path / "mine.yaml").write_text(measured, "utf-8")
    Invention().add(tmp_path / "reports", load_study("mine.yaml"))
    (tmp_path / "mine.yaml").write_text(
        measured + "names: {SYN1: Phone A}\n"
        "tables: [{name: rates, caption: Our rates, rows: library, metric: throughput}]\n"
        "claims: [{text: OpenSSL leads., best: {library: openssl}}]\n",
        "utf-8",
    )
    assert cli("report", "--config", "mine.yaml").exit_code == 0
    text = page_text(tmp_path / "reports/latest")
    assert "Our rates, on Phone A" in text and "OpenSSL leads. holds" in text
    assert (tmp_path / "reports/latest/tables/mine-rates-phone-a.tex").exists()

    assert "Phone A" not in page_text(render(tmp_path / "reports"))
    refused = cli("report", "--config", "quick.yaml")
    assert (refused.exit_code, "measured mine, and this config is quick" in refused.stderr) == (2, True)
