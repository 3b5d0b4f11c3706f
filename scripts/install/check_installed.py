"""Run the demo and every shipped model of the installed package, refusing all use of a network."""

import sys
from pathlib import Path

MAX_WHEEL_BYTES = 20_000_000


def refuse_network(event: str, arguments: tuple) -> None:
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        raise SystemExit(f"The package tried to use the network: {event} {arguments}")


def main(samples: Path, package: Path) -> None:
    sys.addaudithook(refuse_network)
    import contentmodels as cm
    from contentmodels.summarization.shortening import shorten

    home = Path(cm.__file__).parent
    assert home.is_relative_to(sys.prefix), f"{home} is not the installed copy"
    assert (home / "py.typed").is_file()
    assert package.suffix != ".whl" or package.stat().st_size < MAX_WHEEL_BYTES

    cm.demo()
    text = cm.read_documents(samples / "quakes_new.txt")[0]
    uses = {
        "domain": lambda model: model.order(text).sentences and model.inspect()._repr_html_(),
        "summarizer": lambda model: cm.summarize(text, weights=model).text,
        "zoning": lambda model: cm.zones(text, model=model).labels,
        "discourse": lambda model: cm.summarize(text, method="discourse").text,
        "shortener": lambda model: shorten(text.sentences[0].text, 10).text,
    }
    for shipped in cm.models():
        assert uses[shipped.kind](cm.load(shipped.name)), shipped.name
        print(f"{shipped.name} works")
    assert cm.summarize(text).text and cm.summarize(text, query="Who was hurt?").text
    assert cm.brief(cm.read_documents(samples / "news"))[0].headline
    assert cm.summarize(text, category="disasters").aspects


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
