"""The groups of cues by their stored names: each feature's family, and what computes them."""

from contentmodels.frozen.ordering import cohesion, continuity, form, wording

GROUPS = {
    "cue words and classes": (wording.WORD_FAMILIES, wording.word_cues),
    "findings": (wording.FAMILIES, wording.sentence_cues),
    "form": (dict.fromkeys(form.FORM_FEATURES, "wording"), form.form_cues),
    "traits": (continuity.SENTENCE_FAMILIES, continuity.sentence_cues),
    "cohesion": (cohesion.FAMILIES, cohesion.cohesion),
    "dates": (dict.fromkeys(form.TIME_FEATURES, "dates"), form.time_cues),
    "meetings": (continuity.PAIR_FAMILIES, continuity.pair_cues),
}
