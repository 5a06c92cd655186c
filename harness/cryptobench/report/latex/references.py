"""references.bib: the papers that a run repeats, and the run itself."""

from cryptobench.analysis.published_figures import papers
from cryptobench.report.latex.escape import escape
from cryptobench.report.stems import Stems
from cryptobench.store.records import Run
from cryptobench.study.presentation import Presentation


def references_bib(run: Run) -> str:
    """An entry's key is its study's name. A citation of the user's own is kept whole, as a note."""
    keys, known = Stems(["cryptobench"]), {paper.citation: paper.bibtex for paper in papers().values()}
    citations = Presentation.from_json(run.presentation).citations
    entries = [known[text] for text in dict.fromkeys(citations.values()) if text in known]
    entries += [
        _misc(keys.new(study), key=study, note=text) for study, text in citations.items() if text not in known
    ]
    note = f"Version {run.tool_version}, run {run.id}"
    entries.append(
        _misc("cryptobench", key="cryptobench", title="cryptobench", note=note, year=run.started_at[:4])
    )
    return "\n\n".join(entries) + "\n"


def _misc(name: str, **fields: str) -> str:
    lines = [f"  {field} = {{{{{_text(text)}}}}},\n" for field, text in fields.items()]
    return f"@misc{{{name},\n{''.join(lines)}}}"


def _text(text: str) -> str:
    """BibTeX counts braces even after a backslash."""
    return escape(text).replace(r"{\{}", r"{\textbraceleft}").replace(r"{\}}", r"{\textbraceright}")
