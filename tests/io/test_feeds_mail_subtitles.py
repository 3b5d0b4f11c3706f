from email.message import EmailMessage
from html import escape

import pytest

from contentmodels.errors import ContentModelsWarning, InputError
from contentmodels.io import read_documents

RSS = """<?xml version="1.0" encoding="iso-8859-1"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<item><title>Harl &amp; Tove win</title><guid isPermaLink="false">a1</guid>
<pubDate>Sat, 03 Apr 2021 23:30:00 -0500</pubDate><description>The café…</description>
<content:encoded><![CDATA[<p>The café <b>shut</b></p><p>We left.</p>]]></content:encoded></item>
<item><pubDate>0000-00-00</pubDate>
<description>&lt;p&gt;It fell.&lt;/p&gt;</description></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry>
<title type="html">A &lt;i&gt;win&lt;/i&gt;
</title><updated>2021-04-03T10:00:00Z</updated><content>Costs are &lt;b.</content></entry></feed>"""
ROLLING = """WEBVTT
Kind: captions

NOTE checked twice

STYLE
::cue { color: red }

intro
00:01.000 --> 00:02.000 align:start
\x20
<v Ann>Harl &amp;<00:01.500><c> Tove</c>

00:02.000 --> 00:03.000
Harl &amp; Tove
won the bid.

00:03.000 --> 00:04.000
[Applause]
- We left.
"""


@pytest.mark.parametrize("name", ["a.rss", "a.xml"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_rss(write, name, encoding):
    first, second = read_documents(write(name, RSS.encode(encoding)))
    assert (first.id, first.title) == ("a1", "Harl & Tove win")
    assert first.date == "2021-04-03T23:30:00-05:00"
    assert first.text == "The café shut\n\nWe left."
    assert (second.id, second.text, second.date) == (f"{name}:2", "It fell.", None)


def test_atom(write):
    (entry,) = read_documents(write("feed", ATOM))
    assert (entry.title, entry.text) == ("A win", "Costs are <b.")
    assert entry.date == "2021-04-03T10:00:00+00:00"


def test_a_feed_that_is_cut_off(write):
    with pytest.warns(ContentModelsWarning, match="not well-formed"):
        assert read_documents(write("a.rss", RSS[:-60]))[0].id == "a1"


def test_a_feed_that_holds_a_path_is_not_followed(write):
    with pytest.raises(InputError, match="no entries"):
        read_documents(write("b.rss", write("a.rss", RSS)))


def mail(plain=None, html=None, charset="utf-8"):
    message = EmailMessage()
    message["Subject"], message["Date"] = "Café news", "Sat, 03 Apr 2021 09:00:00 +0200"
    if plain:
        message.set_content(plain, charset=charset, cte="base64")
    if html:
        (message.add_alternative if plain else message.set_content)(html, subtype="html")
    message.add_attachment("Not this.", filename="notes.txt")
    return message.as_bytes()


STORY = "The café by the river shut on Monday, when the water rose."


@pytest.mark.parametrize("name", ["a.eml", "1617433200.host"])
@pytest.mark.parametrize(
    "data",
    [
        mail(STORY),
        mail(f"> {STORY}\n-- \nAnn Harl\nEditor", charset="iso-8859-15"),
        mail(html=f"<head><title>T</title><style>p {{}}</style></head><td>{STORY}</td>"),
        mail(STORY, f"<p>{STORY}</p><p>Unsubscribe</p>"),
        mail("View it online.", f"<p>{STORY}</p>"),
    ],
    ids=["plain", "quoted", "html", "both", "stub"],
)
def test_mail(write, name, data):
    (letter,) = read_documents(write(name, data))
    assert (letter.text, letter.title) == (STORY, "Café news")
    assert letter.date == "2021-04-03T09:00:00+02:00"


def test_mail_with_only_an_attachment(write):
    with pytest.raises(InputError, match="Attachments are not read"):
        read_documents(write("a.eml", mail()))


@pytest.mark.parametrize("name", ["a.vtt", "a.txt"])
def test_webvtt_gives_only_what_is_said(write, name):
    assert read_documents(write(name, ROLLING))[0].text == "Harl & Tove won the bid. We left."


def test_broken_subtitles_are_named(write):
    with pytest.raises(InputError, match=r"a\.srt: not valid SubRip"):
        read_documents(write("a.srt", "It rose.\n" + "1" * 50_000))
    with pytest.warns(ContentModelsWarning, match="times cannot be read"):
        read_documents(write("a.vtt", ROLLING + "\nsoon --> later\nIt fell.\n"))


def subtitles(kind, *cues):
    times = "00:00:01,000 --> 00:00:02,000"
    body = "\n\n".join(f"{number}\n{times}\n{cue}" for number, cue in enumerate(cues, 1))
    return body if kind == "srt" else f"WEBVTT\n\n{body.replace(times, times.replace(',', '.'))}"


@pytest.mark.parametrize("kind", ["srt", "vtt"])
@pytest.mark.parametrize(
    ("cues", "said"),
    [
        (
            ["Type {name} or \\h", "and count to\n3", "now."],
            "Type {name} or \\h and count to 3 now.",
        ),
        (
            ["we met", "we met on Monday", "we met on Monday\nand voted."],
            "we met on Monday and voted.",
        ),
        (["Stop.", "Stop. I mean it."], "Stop. Stop. I mean it."),
        (["(door slams)", "- (SIGHS) We [coughs] left ♪", "(BELL RINGS) early."], "We left early."),
        (["Ann (my aunt) left the", "agency (WHO)", "(I was glad.)"], None),
        (
            ["Speaker 1: We should", "Speaker 1: go.", "Note: it rains."],
            "Speaker 1: We should go. Note: it rains.",
        ),
        (["ANN:\nWe should", "TAM: No."], "ANN: We should\n\nTAM: No."),
    ],
)
def test_every_spoken_word_once(write, kind, cues, said):
    (talk,) = read_documents(write(f"a.{kind}", subtitles(kind, *cues)))
    assert talk.text == (said or " ".join(cues))


NEW, OLD = "The fair has moved to June.", "The fair is in May."
WROTE = "On Mon, 3 Mar 2031 at 16:02, Ann <ann@example.org> wrote:"
HEADERS = "From: Ann\nSent: 3 March 2031 16:02\nTo: Tam\nSubject: Fair"


def letter(subject, body, kind="plain"):
    return f"Subject: {subject}\nContent-Type: text/{kind}; charset=utf-8\n\n{body}\n"


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (f"{NEW}\n{WROTE}\n> {OLD}", "plain"),
        (f"{WROTE}\n> {OLD}\n> \n{NEW}", "plain; format=flowed"),
        (f"{NEW}\n\n> {WROTE}\n>\n> {OLD}", "plain"),
        (f"{NEW}\n\n{WROTE}\n\n{OLD}", "plain"),
        (f"{NEW}\n\nAm 03.03.31 um 16:02 schrieb Ann:\n> {OLD}", "plain"),
        (f"{NEW}\n\n-----Original Message-----\n{HEADERS}\n\n{OLD}", "plain"),
        (f"{NEW}\n________________\nDe : Ann\nÀ : Tam\nObjet : Fair\n\n{OLD}", "plain"),
        (f"{NEW}\n\n-- \nTam\nClerk\n\n{WROTE}\n> {OLD}", "plain"),
        (f"<p>{NEW}</p><div>{escape(WROTE)}<br></div><blockquote>{OLD}</blockquote>", "html"),
        (f"<p>{NEW}</p><hr><div>{'<br>'.join(HEADERS.splitlines())}</div><p>{OLD}</p>", "html"),
    ],
)
def test_a_reply_is_read_without_what_it_quotes(write, body, kind):
    assert read_documents(write("a.eml", letter("RE: Fair", body, kind)))[0].text == NEW


@pytest.mark.parametrize(
    ("subject", "body", "kind"),
    [
        ("Fwd: Fair", f"{NEW}\n\n{WROTE}\n> {OLD}", "plain"),
        ("FW: Fair", f"{NEW}\n\n{HEADERS}\n\n{OLD}", "plain"),
        ("Re: Fair", f"{NEW}\n\n--- Forwarded message ---\n{HEADERS}\n\n{OLD}", "plain"),
        ("Re: Fair", f"{WROTE}\n> {NEW}\n> {OLD}", "plain"),
        ("Fair", f"{NEW}\n\n> {OLD}", "plain"),
        ("Fair", f"<p>{NEW}</p><blockquote>{OLD}</blockquote>", "html"),
    ],
)
def test_what_is_forwarded_or_cited_is_read(write, subject, body, kind):
    (mail,) = read_documents(write("a.eml", letter(subject, body, kind)))
    assert " ".join(mail.text.split()) == f"{NEW} {OLD}"


def test_a_reply_keeps_its_own_lists_and_details(write):
    body = "We need:\n- tents\n- chairs\n\nDate: 5 June\nPlace: the green\nTo: be confirmed"
    assert read_documents(write("a.eml", letter("Re: Fair", body)))[0].text == body


@pytest.mark.parametrize("name", ["a.mbox", "Inbox"])
def test_a_mailbox(write, name):
    opening = "From ann@example.org Mon Mar  3 16:02:00 2031\n"
    bodies = [">From June it is free.\n\nFrom now on, book.", ""]
    first, second = read_documents(write(name, "\n".join(opening + letter("A", b) for b in bodies)))
    assert first.text == "From June it is free.\n\nFrom now on, book."
    assert (second.id, second.text) == (f"{name}:2", "")


CAPTION = '<m:description type="plain">The mayor stands by the old quay.</m:description>'


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        (f'<m:content url="a.jpg">{CAPTION}</m:content><summary>It fell.</summary>', "It fell."),
        (f'<m:content medium="image"/>{CAPTION}', "Wall falls"),
        (f'<m:content type="video/mp4"/>{CAPTION}', "The mayor stands by the old quay."),
        (
            f'<summary>It fell.</summary><content type="image/png">{"QUJD" * 9}</content>',
            "It fell.",
        ),
    ],
)
def test_an_entry_is_read_without_its_pictures(write, entry, text):
    spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/"'
    feed = f"<feed {spaces}><entry><title>Wall falls</title>{entry}</entry></feed>"
    assert read_documents(write("a.atom", feed.replace("m:", "media:")))[0].text == text


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("Tue, 02 Mar 2021 00:00:00 +0700", "2021-03-02T00:00:00+07:00"),
        ("Tue, 02 Mar 2021 00:00:00 GMT", "2021-03-02"),
        ("2 March 2021 3:00 pm EST", "2021-03-02T15:00:00-05:00"),
        ("Tue Mar 02 2021 15:00:00 GMT+0200", "2021-03-02T15:00:00+02:00"),
        ("2 March 2021 15:00 XYZ", "2021-03-02T15:00:00"),
    ],
)
def test_time_zones_are_kept(write, written, date):
    assert read_documents(write("a.csv", f'text,date\nIt fell.,"{written}"'))[0].date == date
