"""English words and marks that hint at a sentence's place in any domain. The list is our own.

The cue network has weights for each word by itself, by its place in the list, so never change that.
"""

_WORDS = """
said says say told tells added adds stated reported noted wrote asked explained he she him her his
they them their it its i me my we us our you your this these that those such but however yet still
although though nevertheless nonetheless despite instead whereas unfortunately conversely and also
moreover furthermore additionally addition besides too another so thus therefore hence consequently
result accordingly thereby meanwhile separately elsewhere meantime then later subsequently afterward
afterwards next again eventually finally ago earlier previously last since former once past history
originally today now currently yesterday tonight overnight morning night will would shall expected
plans planned scheduled due tomorrow can could may might must should was were did had is are am does
do has have no not never none nothing neither nor 't without one two three four five six seven eight
nine ten dozen dozens hundred hundreds thousand thousands million millions billion percent announce
announced propose proposes proposed present presents introduce introduces describe describes study
consider address investigate explore report show shows showed shown reveal reveals revealed found
find demonstrate demonstrates demonstrated indicate indicates indicated suggest suggests confirm
confirmed conclude according official officials spokesman spokeswoman authorities police sources
analysts experts witnesses statement interview conference agency mr mrs ms dr prof sir president
minister gov sen rep gen judge a an the some any many most much more less few several all both each
every other others either same own only just even very well first second third final new old recent
recently early late latest previous following further additional similar similarly related different
main major key important common often usually typically generally sometimes always already almost
nearly about around least up down out off over under back away there here what which who whom whose
when where why how whether if unless because while as after before during until upon at in on of to
for from by with within into onto through between among against across along near toward via per
than like or be been being having 's 're 've 'll 'm example instance particular particularly
specifically especially including include includes included fact indeed actually overall total
altogether end ends ended began begin begins started start continued continue continues remain
remains remained became come came comes go goes went going get got make makes made take takes took
give gives gave use uses used using based known called named become need want think know believe
hope see seen look try tried attempted happened occurred caused led left followed returned declined
refused denied agreed decided comment details detail information available immediately unclear clear
possible likely able unable year years month months week weeks day days hour hours minutes time
times people man woman thing things way part case cases problem problems question approach method
work paper article story results evidence investigation examination experiments analysis data reason
effect latter respectively good better best bad worst great big large largest small high low long
little really lot yes
"""
CUE_WORDS = (*_WORDS.split(), *".,;:?!\"'()[-/$%&")
_CUE_WORDS = frozenset(CUE_WORDS)


def cue_or_ending(word: str, endings: tuple[str, ...]) -> str:
    """Return a cue word as it is; for another, the longest of the endings that it has: "-ed"."""
    if word in _CUE_WORDS:
        return word
    ending = max(filter(word.endswith, endings), key=len, default=None)
    return f"-{ending}" if ending else "<word>"
