"""The word lists behind sentence splitting: lower case, and without the final full stop."""

from contentmodels.text.calendar_words import MONTHS, SHORT_MONTHS, WEEKDAYS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They stand before a name or an example, and so never end a sentence.
TITLES = _words("""
    mr mrs ms mx messrs mme mlle dr drs prof profs rev fr msgr hon pres gov govs sen sens rep reps
    amb atty supt insp det gen lt col maj capt cpt cmdr cdr adm brig sgt cpl pvt pfc spc mt
    e.g i.e cf vs viz hr hrn dipl sra srta dra sig dott bzw vgl z.b d.h
""")

# They end a sentence only before a word that usually opens one.
ABBREVIATIONS = _words("""
    jr sr st ste ft esq ph.d inc corp co cos ltd bros plc pty dept univ assn govt intl natl mfg
    ave blvd rd hwy bldg approx est al v ed eds resp incl excl avg misc ibid
    tue tues thu thur thurs fri
    ca mio mrd tsd ggf evtl inkl zzgl sog bspw str abs okt dez env av avda pág blz bijv
""") | ({month.lower() for month in SHORT_MONTHS} - {"mar", "may"})

# They end a sentence before any capital, except one of NOT_AFTER_CLOSING.
CLOSING = _words("""
    a.m p.m etc usw lb lbs oz hrs mins yrs
    ala ariz calif colo conn fla ga kan kans ky md mich minn mo mont neb nev okla tenn tex va vt
    wis wyo w.va
""")
NOT_AFTER_CLOSING = _words("eastern central mountain pacific greenwich gov sen rep") | {
    name.lower() for name in (*WEEKDAYS, *MONTHS)
}

# Ordinary words in lower case, abbreviations with a capital: "ill" and "Ill."
CAPITALISED = _words("ark del ill ind la mass miss ore pa penn wash mar mon wed sat sun")

# Abbreviations only before a number: "No. 4", but "She said no."
BEFORE_NUMBERS = _words("""
    no nos nr fig figs eq eqs eqn tab sec sect ch chap art para vol vols pp ref refs tel ext op
    rte apt rs ver min max
""")

# Where a day or rank is written "3.", these words before or after it show that it is one.
BEFORE_ORDINALS = _words("am im vom zum zur beim der dem den des das")
AFTER_ORDINALS = _words("""
    januar februar märz mai juni juli oktober dezember jahrhundert jahrhunderts
""")
ORDINAL_LANGUAGES = _words("cs da de fi hu no pl sk sr tr")

# With the stop words, what usually opens an English sentence, and seldom goes on with a name.
OPENERS = _words("""
    one two three four five six seven eight nine ten according meanwhile later earlier last next
    instead finally moreover furthermore nevertheless today yesterday despite unlike like asked
    nobody none nothing everyone everything someone officials authorities analysts experts
    critics researchers witnesses residents people mr mrs ms
""")
NOT_OPENERS = _words("may will don per us via can")

# A line that ends in one of these goes on in the next.
DANGLING = _words("""
    a an the of to in on at by for from with and or but that as than is are was were its his her
    their said
""")
