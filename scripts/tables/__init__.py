"""What the table scripts share: finding corpora, and writing a table into its place in the docs."""

import argparse
import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("data", type=Path, help="the folder of corpora; see corpora/README.md")
    return arguments


def present(data: Path, corpus: str) -> bool:
    """Tell whether a corpus, such as "ordering/nips", is there; if not, say how to get it."""
    if any((data / corpus).glob("*.jsonl")):
        return True
    manifest = json.loads((ROOT / "corpora" / "manifest.json").read_text(encoding="utf-8"))
    print(
        f"Skipping {corpus}: it is not in {data}. Get it from {manifest[corpus]['source']} "
        "and see corpora/README.md for its layout.",
        file=sys.stderr,
    )
    return False


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def publish(name: str, content: str) -> None:
    """Replace what stands between `<!-- name -->` and `<!-- /name -->` in the manual."""
    block = re.compile(rf"<!-- {re.escape(name)} -->\n.*?<!-- /{re.escape(name)} -->", re.DOTALL)
    new = f"<!-- {name} -->\n{content}\n<!-- /{name} -->"
    pages = [one for one in ROOT.glob("docs/**/*.md") if block.search(one.read_text("utf-8"))]
    if len(pages) != 1:
        raise SystemExit(f"{len(pages)} pages have a place marked <!-- {name} -->, and one must.")
    pages[0].write_text(block.sub(lambda _: new, pages[0].read_text("utf-8")), encoding="utf-8")
    print(f"{name}\n{content}\n", flush=True)
