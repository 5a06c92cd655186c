"""report.tex, which inputs every table and includes every figure."""

from collections.abc import Iterator, Sequence
from string import Template

from cryptobench.report.document import Answer, Block, Document, Figure, Pick, Section, Table, Tag, Text
from cryptobench.report.figures.canvas import WIDTH_PT
from cryptobench.report.latex.escape import prose
from cryptobench.report.pdf_files import PdfFiles

_PREAMBLE = Template(r"""% Written by cryptobench. Compile it twice with pdflatex, in this folder.
\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[margin=20mm]{geometry}
\usepackage{booktabs,longtable,graphicx}
\usepackage[font=small,labelfont=bf,justification=raggedright,hypcap=false]{caption}
\usepackage[hidelinks,bookmarks=false]{hyperref}
\setlength{\parindent}{0pt}
\setlength{\parskip}{5pt}
\setlength{\emergencystretch}{8em}
\setcounter{tocdepth}{2}
% Go to a new page rather than start something in the last lines of this one.
\makeatletter
\newcommand{\room}{\par\if@nobreak\else\vskip 0pt plus 50pt\penalty-200\vskip 0pt plus -50pt\relax\fi}
\makeatother
\newcommand{\plate}[4]{\begin{minipage}[t]{#1\linewidth}\vspace{0pt}%
  \includegraphics[width=\linewidth,height=0.6\textheight,keepaspectratio]{figures/#2.pdf}
  \captionof{figure}{#3}\label{fig:#2}{\footnotesize\raggedright #4\par}\vspace{8pt}\end{minipage}}
\begin{document}
\raggedright
{\LARGE\bfseries $title\par}
$subtitle
""")
MOST_PARTS_WITHOUT_CONTENTS = 10
_HEADINGS = ("section", "subsection", "subsubsection")


def article_tex(document: Document, pdf_files: PdfFiles) -> str:
    parts = [_PREAMBLE.substitute(title=prose(document.title), subtitle=prose(document.subtitle))]
    parts += map(_caution, document.cautions)
    if document.brief:
        parts += _brief(document.brief)
    parts.append(r"\section{What to use}")
    for answer in document.answers:
        parts += _answer(answer)
    if document.for_all_devices:
        parts += [r"\subsection*{One choice for all devices}", _picks(document.for_all_devices)]
    parts.append(prose(pdf_files.notice))
    if sum(len(section.sections) for section in document.sections) > MOST_PARTS_WITHOUT_CONTENTS:
        parts.append(r"{\setlength{\parskip}{0pt}\tableofcontents}")
    for section in document.sections:
        parts += _section(section, pdf_files, 0)
    return "\n\n".join([*filter(None, parts), "\\end{document}\n"])


def _caution(tag: Tag) -> str:
    return rf"\textbf{{{prose(tag.name)}:}} {prose(tag.meaning)}"


def _brief(table: Table) -> Iterator[str]:
    yield rf"\section*{{{prose(table.title)}}}"
    for question, *answer in table.rows:
        parts = [f"{it.text} ({it.detail})" if it.detail else it.text for it in answer if it.text]
        yield rf"\textbf{{{prose(question.text)}:}} {prose('; '.join(parts))}"
    yield prose(table.note) + r"\clearpage"


def _answer(answer: Answer) -> Iterator[str]:
    yield rf"\subsection*{{{prose(answer.device)}}}"
    counts = ", ".join(f"{count.cells:,} {count.name}" for count in answer.statuses)
    yield prose(f"{answer.description}. Cells: {counts}, {answer.flagged:,} flagged.")
    yield from map(_caution, answer.cautions)
    yield prose(answer.remark)
    if answer.picks:
        yield _picks(answer.picks)


def _picks(picks: Sequence[Pick]) -> str:
    lines = []
    for pick in picks:
        marks = f" [{', '.join(tag.name for tag in pick.tags)}]" if pick.tags else ""
        choice = prose(f"{pick.choice} from {pick.library}")
        figure = f", {pick.figure} {pick.margin}".rstrip(", ")
        rest = prose(" ".join([f"{figure}{marks}.", *pick.remarks]))
        lines.append(rf"\item {prose(pick.purpose)}: \textbf{{{choice}}}{rest}")
    return "\n".join([r"\begin{itemize}", *lines, r"\end{itemize}"])


def _section(section: Section, pdf_files: PdfFiles, depth: int) -> list[str]:
    body = list(_blocks(section.blocks, pdf_files))
    for inner in section.sections:
        body += _section(inner, pdf_files, depth + 1)
    summary = section.summary and prose(section.summary) + r"\par\nopagebreak"
    return [rf"\room\{_HEADINGS[depth]}{{{prose(section.title)}}}", summary, *body] if body else []


def _blocks(blocks: Sequence[Block], pdf_files: PdfFiles) -> Iterator[str]:
    """Figures that follow one another share lines, whichever gallery they come from."""
    waiting: list[Figure] = []
    for block in blocks:
        if isinstance(block, Text):
            yield from _figures(waiting, pdf_files)
            yield (
                rf"{{\ttfamily {prose(block.text)}\par}}" if block.style == "command" else prose(block.text)
            )
            continue
        for item in [block] if isinstance(block, Table) else [i for v in block.views for i in v.items]:
            if isinstance(item, Figure):
                waiting += [item] if item in pdf_files.figures else []
            elif item in pdf_files.table_stems:
                yield from _figures(waiting, pdf_files)
                yield rf"\room\input{{tables/{pdf_files.table_stems[item]}.tex}}"
    yield from _figures(waiting, pdf_files)


def _figures(waiting: list[Figure], pdf_files: PdfFiles) -> Iterator[str]:
    """Empties the list: narrow figures two to a line, and then each wide one on its own."""
    wide = [figure for figure in waiting if pdf_files.figures[figure].canvas.width_pt > 1.15 * WIDTH_PT]
    narrow = [figure for figure in waiting if figure not in wide]
    waiting.clear()
    for line in [*(narrow[n : n + 2] for n in range(0, len(narrow), 2)), *([figure] for figure in wide)]:
        yield "\\medskip\n" + "\\hfill\n".join(_plate(figure, pdf_files, figure in wide) for figure in line)


def _plate(figure: Figure, pdf_files: PdfFiles, wide: bool) -> str:
    figure_file = pdf_files.figures[figure]
    share = min(1, 0.48 * figure_file.canvas.width_pt / WIDTH_PT) if wide else 0.48
    marks = f"Marks: {', '.join(tag.name for tag in figure.tags)}." if figure.tags else ""
    note = prose(f"{figure.note} {marks}".strip())
    return rf"\plate{{{share:.2f}}}{{{figure_file.stem}}}{{{prose(figure.title)}}}{{{note}}}"
