"""Rebuild the tables of docs/results/ on answering questions. It needs the encoder extra."""

from pathlib import Path

from contentmodels import evaluate_answers
from contentmodels.evaluation.figures import Evaluation
from contentmodels.evaluation.summaries import SWEEPS
from scripts import tables
from scripts.corpora import questions as corpora
from scripts.models.answers import ENCODER, RERANKER

XQUAD, WIKIQA, SHUFFLED = "`xquad`", "`wikiqa`", "`wikiqa`, shuffled"
ASPECTS, GERMAN, SPANISH = "`aspectnews`, at three", "`xquad`, German", "`xquad`, Spanish"
UNANSWERED = {
    "answered": "answered, on its own text",
    "unanswered_on_another_text": "unanswered, on another text",
    "unanswered_without_its_document": "unanswered, without the answer's paragraph",
}

Results = dict[str, dict[str, Evaluation]]  # by row, then by corpus


def evaluate(data: Path, encoder=ENCODER, reranker=RERANKER) -> Results:
    wikiqa = corpora.wikiqa(data, "test")
    english = {
        XQUAD: corpora.xquad(data, "test"),
        WIKIQA: wikiqa,
        SHUFFLED: corpora.shuffled(wikiqa),
    }
    others = {GERMAN: corpora.xquad(data, "test", "de"), SPANISH: corpora.xquad(data, "test", "es")}
    aspects, methods = corpora.aspectnews(data, "test"), ["default", "lexrank"]
    default = {name: evaluate_answers(rows, methods=methods) for name, rows in english.items()}
    default[ASPECTS] = evaluate_answers(aspects, methods=methods, sentences=3)
    default |= {name: evaluate_answers(rows, methods=methods) for name, rows in others.items()}
    encoded = {name: evaluate_answers(rows, encoder=encoder) for name, rows in english.items()}
    encoded[ASPECTS] = evaluate_answers(aspects, encoder=encoder, sentences=3)
    reranked = {name: evaluate_answers(rows, reranker=reranker) for name, rows in english.items()}
    return {"default": default, "with the encoder": encoded, "with the reranker": reranked}


def precision_table(results: Results) -> None:
    def cell(row: str, corpus: str, method: str, against: str | None = None) -> object:
        metric = f"precision_at_{3 if corpus == ASPECTS else 1}"
        return (
            results[row][corpus].figure(method, metric, against) if corpus in results[row] else ""
        )

    lines = {
        "chance": ("default", "chance"),
        "lead": ("default", "lead"),
        "BM25": ("default", "bm25"),
        "lexrank": ("default", "lexrank"),
        **{row: (row, "default") for row in results},
        "*default − BM25*": ("default", "default", "bm25"),
    }
    columns = list(results["default"])
    rows = [[name, *(cell(row, c, *rest) for c in columns)] for name, (row, *rest) in lines.items()]
    tables.publish("answers", tables.table(["precision", *columns], rows))


def answered_table(results: Results) -> None:
    rows = []
    for row, evaluations in results.items():
        for corpus in (one for one in (XQUAD, WIKIQA, GERMAN, SPANISH) if one in evaluations):
            found = {figure.metric: figure for figure in evaluations[corpus]}
            rows.append([f"{corpus}, {row}", *(found.get(metric, "") for metric in UNANSWERED)])
    tables.publish("answered", tables.table(["share", *UNANSWERED.values()], rows))


def sweep_table(data: Path) -> None:
    sets = {XQUAD: corpora.xquad(data, "test"), WIKIQA: corpora.wikiqa(data, "test")}
    swept = [evaluate_answers(rows, sweep=["bias", "threshold"]) for rows in sets.values()]
    rows = [
        [f"{name} {value:g}", *(f for one in swept for f in one if f.at == {name: value})]
        for name in ("bias", "threshold")
        for value in SWEEPS[name]
    ]
    tables.publish("answers-sweep", tables.table(["LexRank, precision at one", *sets], rows))


if __name__ == "__main__":
    folder = tables.parser(__doc__).parse_args().data
    if all(tables.present(folder, corpus) for corpus in corpora.CORPORA):
        measured = evaluate(folder)
        precision_table(measured)
        answered_table(measured)
        sweep_table(folder)
