from workbench.language.en import dictionary, inflection


def test_the_tables_read_a_word_at_a_time_agree_with_lemminflect():
    library = dictionary._lemminflect("core.Inflections")
    lemmatizer, inflector = library.Lemmatizer(), library.Inflections()
    words = [*list(lemmatizer._getLemmaDict())[::150], "be", "can", "dare", "leaves", "", "a,b", "zzzz", "sauté"]
    for word in words:
        assert dictionary.word_classes(word) == frozenset(lemmatizer.getAllLemmas(word))
        assert dictionary.lemmas(word, "VERB") == lemmatizer.getAllLemmas(word, "VERB").get("VERB", ())
        assert dictionary._inflector().getAllInflections(word) == inflector.getAllInflections(word)


def test_a_french_verb_keeps_its_accent():
    assert (inflection.gerund("flambe"), inflection.participle("flambe")) == ("flambéing", "flambéed")
