"""Time one peer for the benchmark: `PEER FILE` prints CPU seconds. It runs beside the peer.

The file holds a JSON list of lists of sentences. Imports and the first list are not timed.
`sumy FILE METHOD` times one of sumy's methods, and gives up after `PATIENCE`.
"""

import json
import signal
import sys
import time
from importlib import import_module
from pathlib import Path

SENTENCES = 10
PATIENCE = 30  # seconds; sumy's KL is cubic
SUMY_CLASSES = {
    "lexrank": ("lex_rank", "LexRankSummarizer"),
    "textrank": ("text_rank", "TextRankSummarizer"),
    "lsa": ("lsa", "LsaSummarizer"),
    "luhn": ("luhn", "LuhnSummarizer"),
    "sumbasic": ("sum_basic", "SumBasicSummarizer"),
    "kl": ("kl", "KLSummarizer"),
    "edmundson": ("edmundson", "EdmundsonSummarizer"),
}


def sumy(method="lexrank"):
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.utils import get_stop_words

    module, name = SUMY_CLASSES[method]
    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), name)(Stemmer("english"))
    tokenizer, summarizer.stop_words = Tokenizer("english"), get_stop_words("english")
    if method == "edmundson":  # it refuses to run without these
        summarizer.null_words = summarizer.stop_words
        summarizer.bonus_words, summarizer.stigma_words = ["important"], ["hardly"]
    return lambda texts: summarizer(
        ObjectDocumentModel([Paragraph([Sentence(text, tokenizer) for text in texts])]), SENTENCES
    )


def lexrank():
    from lexrank import STOPWORDS, LexRank

    return lambda texts: LexRank([[text] for text in texts], STOPWORDS["en"]).get_summary(
        texts, SENTENCES
    )


def summa():
    """It takes no list of sentences, but splits at each new line."""
    from summa.summarizer import summarize

    return lambda texts: summarize("\n".join(texts), ratio=SENTENCES / len(texts), split=True)


def give_up(*_):
    print(PATIENCE)
    sys.exit()


if __name__ == "__main__":
    work = {"sumy": sumy, "lexrank": lexrank, "summa": summa}[sys.argv[1]](*sys.argv[3:])
    warm_up, *texts = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
    work(warm_up)
    if sys.argv[3:]:
        signal.signal(signal.SIGPROF, give_up)
        signal.setitimer(signal.ITIMER_PROF, PATIENCE)
    start = time.process_time()
    assert all(map(work, texts))
    print(time.process_time() - start)
