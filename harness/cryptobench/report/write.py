"""A run's report, made from the store alone."""

from pathlib import Path

import pandas as pd

from cryptobench.report.content.outline import document_of
from cryptobench.report.figures.files import Style, pdfs
from cryptobench.report.folder import rendering, replace_lab_page, run_folder
from cryptobench.report.html.page import page_html
from cryptobench.report.lab.events import events_of_run
from cryptobench.report.lab.page import lab_html
from cryptobench.report.latex.article import article_tex
from cryptobench.report.latex.references import references_bib
from cryptobench.report.latex.tables import table_tex
from cryptobench.report.pdf_files import MAX_PDF_FIGURES, pdf_files_of
from cryptobench.report.presenting import presented_as
from cryptobench.store.run_data import RunData
from cryptobench.store.store import Store
from cryptobench.study.study import Study

_MOST_RUNS_BACK = 90
_MOST_HISTORY_ROWS = 200_000
"""A very large run looks back over fewer runs, which bounds the memory."""


def write_report(
    store: Store,
    run_id: str | None,
    results_dir: Path,
    *,
    all_figures: bool = False,
    study: Study | None = None,
    style: Style | None = None,
) -> Path:
    """Write the run's report, renew the lab's page, and give the path of the report.

    A `study` gives the tables, claims and names in place of the run's own. `style` is for the PDFs.
    """
    try:
        return write_run_report(store, run_id, results_dir, all_figures=all_figures, study=study, style=style)
    finally:
        write_lab_page(store, results_dir)


def recent_history(store: Store, data: RunData) -> pd.DataFrame:
    runs_back = min(_MOST_RUNS_BACK, max(10, _MOST_HISTORY_ROWS // max(1, len(data.table))))
    return store.history(data.run.id, limit=runs_back)


def write_lab_page(store: Store, results_dir: Path) -> Path:
    return replace_lab_page(results_dir, lambda: lab_html(store, results_dir))


def write_run_report(
    store: Store,
    run_id: str | None,
    results_dir: Path,
    *,
    all_figures: bool = False,
    study: Study | None = None,
    style: Style | None = None,
) -> Path:
    """Write the run's folder, point `latest` at the newest one, and give the path of index.html."""
    data = store.load(run_id)
    if study:
        data = presented_as(data, study)
    document = document_of(data, recent_history(store, data), events_of_run(store, data.run.id))
    pdf_files = pdf_files_of(document, None if all_figures else MAX_PDF_FIGURES)
    with rendering(results_dir, data.run.id, store.latest_first) as draft:
        with (draft / "index.html").open("w", encoding="utf-8", newline="\n") as page:
            page.writelines(page_html(document, pdf_files.notice))
        for table, stem in pdf_files.table_stems.items():
            (draft / "tables" / f"{stem}.tex").write_text(table_tex(table, stem), encoding="utf-8")

        wide_figures = set()
        drawn = pdfs([figure.chart for figure in pdf_files.figure_stems], style or {})
        for (figure, stem), pdf in zip(pdf_files.figure_stems.items(), drawn, strict=True):
            (draft / "figures" / f"{stem}.pdf").write_bytes(pdf.content)
            wide_figures |= {figure} if pdf.is_wide else set()
        (draft / "references.bib").write_text(references_bib(data.run), encoding="utf-8")
        (draft / "report.tex").write_text(article_tex(document, pdf_files, wide_figures), encoding="utf-8")
    return run_folder(results_dir, data.run.id) / "index.html"
