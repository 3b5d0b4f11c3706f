"""The English words that decide whether a phrase may be deleted."""

from contentmodels.english import word_lists
from contentmodels.english.word_lists import words

# They come close to a negation.
NEAR_DENIALS = words("without hardly scarcely barely rarely seldom")
# A phrase with one of these may set a condition on the rest of its sentence, or cast doubt on it.
QUALIFIERS = words(
    "if unless until whether provided providing assuming depending except excluding pending "
    "barring but although though allege alleges alleged allegedly reportedly apparently "
    "claim claims claimed deny denies denied denying unconfirmed preliminary initial citing "
    "according quoting"
)
# What stands with these limits them: "the only death this week". So does a rank.
NEEDS_LIMIT = words("last only all every any same again still")
# They pass a claim on without doubting it.
REPORTING_VERBS = frozenset(word_lists.SPEECH_VERBS) - {"asked"}
NEEDLESS_CONNECTIVES = words(
    "and but however meanwhile moreover furthermore also separately nevertheless"
)
CIRCUMSTANCES = words("after following during amid because when while despite")
FREE_PREPOSITIONS = CIRCUMSTANCES | {"according", "before", "due", "including", "unlike"}
# They say little without their when or why: "the move came after a vote".
NEEDS_TIME = words("came happened occurred began started took made went")
ASIDE_OPENERS = words("who which whose where including")
