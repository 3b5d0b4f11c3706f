from contentmodels.text.titles import bare_title


def test_by_starts_a_byline_only_before_words_that_the_article_lacks():
    text = "The floods destroyed the bridge."
    assert bare_title("Bridge Destroyed by Floods", text) == "Bridge Destroyed by Floods"
    assert bare_title("Bridge destroyed by Dana Orrel", text) == "Bridge destroyed"
