"""Rebuild the Discourse and Zoning tables of docs/results/."""

from scripts import tables
from scripts.tables import discourse_parsing, discourse_study
from scripts.tables import zoning as discourse_zoning

# Each part, and the corpora that it needs.
PARTS = {
    "study": (discourse_study.publish, ["discourse/pcc", "discourse/gum"]),
    "parser": (discourse_parsing.publish_parser, ["discourse/gum"]),
    "summaries": (
        discourse_parsing.publish_summaries,
        ["discourse/gum", "discourse/pcc", "ordering/cnn_earthquakes"],
    ),
    "papers": (discourse_zoning.publish_papers, ["discourse/az"]),
    "abstracts": (discourse_zoning.publish_abstracts, ["discourse/csabstruct"]),
}


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    for name in arguments.only:
        publish, corpora = PARTS[name]
        if all(tables.present(arguments.data, corpus) for corpus in corpora):
            publish(arguments.data)


if __name__ == "__main__":
    main()
