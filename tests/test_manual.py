"""The manual's examples run, page by page and in order, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def name(page):
    return str(page.relative_to(ROOT))


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def has_examples(page):
    return any(kind == "python" or code.startswith("contentmodels ") for kind, code in blocks(page))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=name)
@pytest.mark.slow
def test_examples_run_and_print_what_the_page_shows(page, cli, samples, tmp_path, monkeypatch):
    """`sh` blocks hold commands; in `console` blocks each `$` line is followed by its output."""
    shutil.copytree(samples, tmp_path / "corpora" / "samples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, code in blocks(page):
        if kind == "python":
            exec(code, names)
        examples = {
            "sh": [(line, None) for line in code.splitlines()],
            "console": re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE),
        }
        for command, shown in examples.get(kind, []):
            if command.startswith("contentmodels "):
                run = cli(*shlex.split(command, comments=True)[1:])
                assert run.status == 0, run.err
                assert shown is None or (run.err + run.out).split() == shown.split()


@pytest.mark.parametrize(
    "page",
    [*PAGES, ROOT / "corpora" / "README.md", *sorted(ROOT.glob("contentmodels/pretrained/*.md"))],
    ids=name,
)
def test_links_lead_to_a_file_and_a_heading(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        text = target.read_text("utf-8") if anchor and target.exists() else ""
        anchors = map(anchor_of, re.findall(r"^#+ (.*)", text, re.MULTILINE))
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_one_file_and_one_line_add_a_summariser_and_a_format(tmp_path):
    package = tmp_path / "contentmodels"
    shutil.copytree(ROOT / "contentmodels", package, ignore=shutil.ignore_patterns("aviation.cm"))
    _, method, method_line, reader, reader_line, *_ = (
        code for _, code in blocks(ROOT / "docs" / "architecture.md")
    )
    (package / "summarization" / "methods" / "longest.py").write_text(method)
    (package / "io" / "formats" / "captions.py").write_text(reader)
    for table, opening, line in (
        (package / "summarization" / "methods" / "__init__.py", "METHODS = {\n", method_line),
        (package / "io" / "formats" / "__init__.py", "FORMATS = {\n", reader_line),
    ):
        table.write_text(table.read_text().replace(opening, opening + line))
    (tmp_path / "film.sbv").write_text(
        "0:00:01.000,0:00:02.000\nThe ferry left at dawn. The harbour stayed\n\n"
        "0:00:02.000,0:00:04.000\nclosed for the rest of the week.\n"
    )
    command = "-m contentmodels summarize film.sbv --method longest --sentences 1"
    printed = subprocess.check_output([sys.executable, *command.split()], cwd=tmp_path, text=True)
    assert printed == "The harbour stayed closed for the rest of the week.\n"


def table_figures(page, anchor):
    """The first number of each cell in the tables under a heading, which leaves out intervals."""
    sections = re.split(r"^#+ (.*)\n", (ROOT / page).read_text("utf-8"), flags=re.MULTILINE)
    text = dict(zip(map(anchor_of, sections[1::2]), sections[2::2], strict=True))[anchor]
    return set(re.findall(r"\| (\d[\d.,]*×?)", text))


def test_the_figures_of_the_readme_are_those_of_the_tables_it_links_to():
    section = (ROOT / "README.md").read_text("utf-8").split("## How good it is")[1].split("## ")[0]
    quoted = {line: re.findall(r"\d*\.\d+|[\d,]+×", line) for line in section.splitlines()}
    assert any(quoted.values())
    for line, figures in quoted.items():
        if figures:
            [link] = re.findall(r"\]\((.*?)#(.*?)\)", line)
            assert set(figures) <= table_figures(*link), line
