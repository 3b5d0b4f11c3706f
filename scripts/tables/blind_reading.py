"""Set the default summary beside the lead for a blind reading, and count the reader's verdicts.

`--write FOLDER` writes `pairs.md` for the reader, and `key.json`, which the reader must not see.
The reader answers in `verdicts.txt`, a line a pair, such as "7 A" or "8 tie".
`--score` reads those.
"""

import json
import random
from collections import Counter
from pathlib import Path

import contentmodels as cm
from contentmodels.evaluation.figures import measure
from scripts import tables
from scripts.corpora.extracts import extracts
from scripts.models.summarizers import CNN

# Each source, with its share of the articles.
SOURCES = {f"ordering/{name}": 0.09 for name in CNN}
SOURCES |= {f"ordering/reuters_{name}": 0.05 for name in ("acq", "crude", "money")}
SOURCES |= {"topics/newsdiscourse": 0.4}
SENTENCES = range(7, 31)
CLUSTER_SIZE = 6  # articles at most
SKIPPED = 6  # of each story's articles, which were read while the method was tuned

INSTRUCTIONS = """\
# A blind reading

Each item has a source text and two summaries of it, A and B. Which would you rather forward to a
colleague who will not see the source? A good one is understood on its own, tells the main event,
and carries the most important facts without repeating itself. Answer each item with a line: its
number; A, B or tie; and a few words on why. Then add "faulty: A", "faulty: B" or "faulty: A B" if
a summary refers to something that it never introduces, repeats itself, contradicts itself, or holds
a caption or a broken sentence.
"""


def articles(data: Path, split: str, count: int, seed: int) -> list[cm.Document]:
    """News of which no extract is labelled."""
    labelled = {one.document.id for one in extracts(data, "train", "dev", "test")}
    drawn = []
    for source, share in SOURCES.items():
        found = cm.read_documents(data / source / f"{split}.jsonl")
        fresh = [one for one in found if one.id not in labelled and len(one.sentences) in SENTENCES]
        random.Random(seed).shuffle(fresh)
        drawn += fresh[: round(share * count)]
    return drawn


def clusters(data: Path, split: str, count: int, seed: int) -> list[cm.Cluster]:
    """A few articles of each ECB+ story. Every other topic is for tuning, and the rest for test."""
    found = cm.read_documents(data / "stories/ecb/documents.jsonl")
    topics = sorted({one.fields["topic"] for one in found})[split == "test" :: 2]
    stories: dict[str, list[cm.Document]] = {}
    for one in found:
        if one.fields["topic"] in topics:
            stories.setdefault(one.fields["story"], []).append(one)
    parts = {name: own[SKIPPED:][:CLUSTER_SIZE] for name, own in sorted(stories.items())}
    whole = [cm.Cluster(tuple(own), id=name) for name, own in parts.items() if len(own) > 1]
    return random.Random(seed).sample(whole, count)


def write(folder: Path, items: list[cm.Document] | list[cm.Cluster], seed: int) -> None:
    coin, pages, key = random.Random(seed), [INSTRUCTIONS], []
    for number, item in enumerate(coin.sample(items, len(items)), 1):
        ours, lead = (cm.summarize(item, method=method).text for method in (None, "lead"))
        side = None if ours == lead else coin.choice("AB")
        key.append({"number": number, "id": item.id, "ours": side})
        if side:
            documents = item.documents if isinstance(item, cm.Cluster) else [item]
            source = "\n\n".join(" ".join(one.text.split()) for one in documents)
            first, second = (ours, lead) if side == "A" else (lead, ours)
            pages.append(f"## {number}\n\n{source}\n\n**A.** {first}\n\n**B.** {second}\n")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pairs.md").write_text("\n".join(pages), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


def score(folder: Path) -> list[object]:
    """A table's row for one reading. A pair of equal summaries is not shown, and is a tie."""
    lines = (folder / "verdicts.txt").read_text(encoding="utf-8").splitlines()
    verdicts = {int(line.split()[0]): line for line in lines if line.strip()}
    key, found = json.loads((folder / "key.json").read_text(encoding="utf-8")), Counter()
    for item in key:
        if (ours := item["ours"]) is None:
            found["same"] += 1
            continue
        line = verdicts[item["number"]]
        preferred, faulty = line.split()[1].strip(",;:."), line.partition("faulty:")[2].split()
        found["tie" if preferred == "tie" else "win" if preferred == ours else "loss"] += 1
        found.update("ours" if side == ours else "lead" for side in {"A", "B"}.intersection(faulty))
    share = measure("", "", [1] * found["win"] + [0] * found["loss"])
    counts = (found[name] for name in ("win", "same", "tie", "loss"))
    return [f"{len(key)} {folder.name}", *counts, share, f"{found['ours']}; {found['lead']}"]


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--write", type=Path, metavar="FOLDER")
    parser.add_argument("--score", type=Path, nargs="+", metavar="FOLDER")
    parser.add_argument("--clusters", action="store_true")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.write:
        draw = clusters if given.clusters else articles
        write(given.write, draw(given.data, given.split, given.count, given.seed), given.seed)
    if given.score:
        header = ["read blind", "ours preferred", "same text", "tie", "lead preferred"]
        header += ["our share of the preferences", "faulty where they differ: ours; the lead's"]
        tables.publish("summary-blind", tables.table(header, map(score, given.score)))


if __name__ == "__main__":
    main()
