"""Time us and the peers side by side, and rebuild the tables of docs/performance.md.

It wants a quiet Linux machine. That page says how to set the peers up. With
`--against FOLDER`, it only compares this code with another version's checkout, and prints that.
"""

import compileall
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import contentmodels as cm
from scripts import tables
from scripts.benchmark.corpus import made_articles
from scripts.benchmark.peers import PATIENCE, SUMY_CLASSES
from scripts.models.answers import ENCODER, RERANKER

PAGE = tables.ROOT / "docs" / "performance.md"
PEERS = tables.ROOT / ".peers"
PEER_PYTHONS = {"sumy": PEERS, "lexrank": PEERS / "scipy", "summa": PEERS / "scipy"}
COMMAND = Path(sys.executable).with_name("contentmodels")
CLUSTERS = ("tac2010", "tac2009", "duc2004", "duc2006")
DOMAIN = "ordering/cnn_earthquakes"
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Rows = Iterator[list[object]]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        shown = f"{self.seconds * 1000:.3g} ms" if self.seconds < 0.9 else f"{self.seconds:.3g} s"
        return f"{shown}, {self.megabytes:,.0f} MB"

    def __truediv__(self, other: "Cost") -> str:
        ratio = self.seconds / other.seconds
        return f"{ratio:,.{2 if ratio < 3 else 1 if ratio < 30 else 0}f}×"


def run(
    *arguments: object, repeats: int = 1, own_clock: bool = False, source: Path = tables.ROOT
) -> Cost:
    """The median run's time, and the peak memory of its largest process.

    The time is CPU time, or with `own_clock` what the program prints. `source` is the folder from
    which it imports contentmodels.
    """
    costs, paths = [], {"NLTK_DATA": str(PEERS / "nltk_data"), "PYTHONPATH": str(source)}
    for _ in range(repeats):
        with TemporaryDirectory() as scratch:
            usage = Path(scratch, "usage")
            done = subprocess.run(
                ["/usr/bin/time", "-f", "%M %U %S", "-o", usage, *map(str, arguments)],
                stdout=subprocess.PIPE if own_clock else subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=os.environ | ONE_THREAD | paths,
            )
            if done.returncode:
                raise SystemExit(f"{arguments} failed:\n{done.stderr.decode()}")
            kilobytes, user, system = map(float, usage.read_text().split())
            seconds = float(done.stdout) if own_clock else user + system
            costs.append(Cost(seconds, kilobytes / 1024))
    return sorted(costs, key=lambda cost: cost.seconds)[repeats // 2]


def job(*arguments: object, repeats: int = 3, source: Path = tables.ROOT) -> Cost:
    script = Path(__file__).with_name("jobs.py")
    return run(sys.executable, script, *arguments, repeats=repeats, own_clock=True, source=source)


def peer(name: str, *arguments: object) -> Cost:
    script = Path(__file__).with_name("peers.py")
    return run(PEER_PYTHONS[name] / "bin" / "python", script, name, *arguments, own_clock=True)


def _sentences(document: cm.Document) -> list[str]:
    return [sentence.text for sentence in document.sentences]


@dataclass(frozen=True)
class Inputs:
    """The files that the jobs read. Each is made once, in `folder`."""

    data: Path
    folder: Path

    @cached_property
    def items(self) -> list[cm.Cluster]:
        paths = [self.data / "summarization" / name / "clusters.jsonl" for name in CLUSTERS]
        return cm.read_items(paths)

    @cached_property
    def clusters(self) -> list[list[list[str]]]:
        return [list(map(_sentences, cluster.documents)) for cluster in self.items]

    def written(self, name: str, content: object) -> Path:
        (self.folder / name).write_text(json.dumps(content), encoding="utf-8")
        return self.folder / name

    def sentences(self, count: int) -> Path:
        """A text to warm up on, then so many real sentences."""
        stream = chain.from_iterable(chain.from_iterable(self.clusters))
        return self.written(f"{count}.json", [self.clusters[-1][0], list(islice(stream, count))])

    def articles(self, count: int) -> Path:
        if not (path := self.folder / f"{count}.jsonl").exists():
            real = [article[:20] for cluster in self.clusters for article in cluster]
            rows = (json.dumps({"text": text}) + "\n" for text in made_articles(real, count))
            path.write_text("".join(rows), encoding="utf-8")
        return path

    def feed(self, count: int) -> Path:
        """Each article is drawn from one real cluster, so that there are stories to find."""
        if not (path := self.folder / f"feed-{count}.jsonl").exists():
            rows = []
            for number, cluster in enumerate(self.items):
                real = [_sentences(one)[:20] for one in cluster.documents]
                made = made_articles(real, len(range(number, count, len(self.items))))
                rows += [{"text": text, "date": cluster.documents[0].date} for text in made]
            path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path

    def long_text(self, sentences: int) -> Path:
        if not (path := self.folder / f"{sentences}.txt").exists():
            paragraphs, held = [], 0
            for document in cm.read_documents(self.articles(10_000)):
                if taken := _sentences(document)[: sentences - held]:
                    paragraphs.append(" ".join(taken))
                    held += len(taken)
            path.write_text("\n\n".join(paragraphs), encoding="utf-8")
        return path

    @cached_property
    def model(self) -> Path:
        if not (path := self.folder / "model.cm").exists():
            cm.train(self.data / DOMAIN / "train.jsonl").save(path)
        return path


def lexrank_table(inputs: Inputs) -> Rows:
    yield ["sentences", "ours", *PEER_PYTHONS, "sumy ÷ ours", "fastest ÷ ours", "ours, threshold"]
    for count in (250, 2500):
        path = inputs.sentences(count)
        ours, theirs = job("lexrank", path), {name: peer(name, path) for name in PEER_PYTHONS}
        fastest = min(theirs.values(), key=lambda cost: cost.seconds)
        ratios = theirs["sumy"] / ours, fastest / ours
        yield [f"{count:,}", ours, *theirs.values(), *ratios, job("lexrank", path, 0.1)]


def methods_table(inputs: Inputs, count: int = 1000) -> Rows:
    yield [f"{count:,} sentences", "ours", "sumy", "sumy ÷ ours"]
    path = inputs.sentences(count)
    for name in (name for name in SUMY_CLASSES if name != "lexrank"):
        ours, theirs = job("method", path, name), peer("sumy", path, name)
        over = "over " * (theirs.seconds == PATIENCE)
        yield [f"`{name}`", ours, f"{over}{theirs}", over + theirs / ours]


def sumy_table(inputs: Inputs) -> Rows:
    yield ["work", "ours", "sumy's LexRank", "ours ÷ sumy"]
    chosen = inputs.clusters[:11]
    ours = job("clusters", inputs.written("clusters.json", chosen))
    theirs = peer("sumy", inputs.written("flat.json", [list(chain(*one)) for one in chosen]))
    yield ["ten clusters of ten articles, the default, in process", ours, theirs, ours / theirs]
    article = inputs.folder / "article.txt"
    article.write_text(" ".join(inputs.clusters[0][0]), encoding="utf-8")
    sumy = PEERS / "bin" / "sumy"
    theirs = run(sumy, "lex-rank", "--length=3", f"--file={article}", repeats=7)
    for name, flags in (("no model", []), ("a model", ["-m", inputs.model])):
        ours = run(COMMAND, "summarize", article, *flags, repeats=7)
        yield [f"the command on one article, {name}", ours, theirs, ours / theirs]
    ours, theirs = (run(program, "--help", repeats=7) for program in (COMMAND, sumy))
    yield ["`--help`", ours, theirs, ours / theirs]


def growth_table(inputs: Inputs) -> Rows:
    yield ["command", "input", "cost", "cost of ten times as much", "growth"]
    model, trained = ["-m", inputs.model], ["-o", inputs.folder / "trained.cm"]
    cases = [
        ("`summarize`", "articles", 1000, inputs.articles, ["summarize", "--json"]),
        ("`summarize`", "sentences in one text", 10_000, inputs.long_text, ["summarize"]),
        ("`tag`", "sentences in one text", 10_000, inputs.long_text, ["tag", *model]),
        ("`train`", "articles", 500, inputs.articles, ["train", *trained]),
        ("`brief`", "articles", 500, inputs.feed, ["brief", "--json"]),
    ]
    for name, unit, count, made, flags in cases:
        few, many = (run(COMMAND, *flags, made(n)) for n in (count, 10 * count))
        yield [name, f"{count:,} {unit}", few, many, many / few]


def archive_table(inputs: Inputs, count: int = 50_000) -> Rows:
    yield [f"{count:,} articles", "cost", "÷ splitting and tokenising"]
    path = inputs.feed(count)
    plain = job("tokenize", path, repeats=1)
    yield ["splitting and tokenising", plain, ""]
    cost = run(COMMAND, "domains", path, "--json")
    yield ["`domains`", cost, cost / plain]


def articles_table(inputs: Inputs) -> Rows:
    yield ["1,000 articles, from raw text", "cost", "÷ splitting and tokenising"]
    path = inputs.articles(1000)
    plain = job("tokenize", path)
    yield ["splitting and tokenising", plain, ""]
    for name, work in {
        "`lexrank`": ("summarize", path, "lexrank"),
        "the default summary": ("summarize", path, "learned"),
        "tagging": ("tag", path, inputs.model),
    }.items():
        cost = job(*work)
        yield [name, cost, cost / plain]


def questions_table(inputs: Inputs) -> Rows:
    yield ["twenty passages", "cost", "÷ no query"]
    rows = [
        {"query": one.query, "passages": [" ".join(_sentences(d)[:5]) for d in one.documents[:20]]}
        for one in inputs.items
        if one.query and len(one.documents) >= 20
    ]
    path = inputs.written("questions.json", rows[:11])
    plain = job("questions", path, "none")
    yield ["no query", plain, ""]
    cost = job("questions", path, "query")
    yield ["a query", cost, cost / plain]
    if not find_spec("sentence_transformers"):
        print('Skipping the encoder: run pip install ".[encoder]" for it.', file=sys.stderr)
        return
    for keyword, name in (("encoder", ENCODER), ("reranker", RERANKER)):
        cost = job("questions", path, keyword, name, repeats=1)
        yield [f"a query, with the {keyword}", cost, cost / plain]


def ordering_table(inputs: Inputs) -> Rows:
    yield ["work", "cost", "beside", "ratio"]
    given = inputs.sentences(250), inputs.model
    costs = {n: job("order", *given, n, repeats=1) for n in (10, 12, 50, 200)}
    yield ["`order`, 10 sentences", costs[10], "", ""]
    for n, fewer in ((12, 10), (50, 10), (200, 50)):
        yield [f"`order`, {n} sentences", costs[n], f"`order`, {fewer}", costs[n] / costs[fewer]]
    search, array = (job("every_order", *given, how, repeats=1) for how in ("search", "array"))
    yield ["the search alone, 10 sentences", search, "", ""]
    yield ["scoring all orders of 10 with numpy", array, "the search alone", array / search]


def against_table(inputs: Inputs, other: Path) -> Rows:
    """The two versions take turns, so that a drift in the machine's speed falls on both."""
    yield ["work", "ours", other.name, "ratio"]
    ten = inputs.sentences(250)
    cases = {
        "the default summary of 1,000 articles": ("summarize", inputs.articles(1000), "learned"),
        "`order`, 10 sentences, the general model": ("order", ten, "general", 10),
        "`order`, 10 sentences, the aviation model": ("order", ten, "aviation", 10),
    }
    for name, work in cases.items():
        turns = [[job(*work, repeats=1, source=one) for one in (tables.ROOT, other)] for _ in "123"]
        ours, theirs = sorted(turns, key=lambda turn: turn[0].seconds / turn[1].seconds)[1]
        yield [name, ours, theirs, ours / theirs]


TABLES = {
    "lexrank": lexrank_table,
    "methods": methods_table,
    "sumy": sumy_table,
    "articles": articles_table,
    "growth": growth_table,
    "archive": archive_table,
    "questions": questions_table,
    "ordering": ordering_table,
}


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--keep", type=Path, help="make the inputs here, and use them again")
    parser.add_argument("--against", type=Path, help="a checkout of another version")
    arguments = parser.parse_args()
    needed = [f"summarization/{name}" for name in CLUSTERS] + [DOMAIN]
    if not all(tables.present(arguments.data, corpus) for corpus in needed):
        raise SystemExit(1)
    compileall.compile_dir(Path(cm.__file__).parent, quiet=1)  # as pip does for the peers
    with TemporaryDirectory() as scratch:
        inputs = Inputs(arguments.data, arguments.keep or Path(scratch))
        inputs.folder.mkdir(exist_ok=True)
        if arguments.against:
            header, *rows = against_table(inputs, arguments.against)
            print(tables.table(header, rows))
            return
        for name in arguments.only:
            if name in ("lexrank", "methods", "sumy") and not PEERS.exists():
                print(f"Skipping the table {name}: {PAGE} sets up the peers.", file=sys.stderr)
            elif rows := list(TABLES[name](inputs)):
                tables.publish(name, tables.table(rows[0], rows[1:]))


if __name__ == "__main__":
    main()
