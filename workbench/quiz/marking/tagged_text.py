"""What a passage's parse says about the words of an answer. A recipe's questions bring their own shorter answers."""

from collections import defaultdict

from workbench.corpus import Document, Word

_MODIFIERS = ("amod", "compound")


class TaggedText:
    def __init__(self, document: Document) -> None:
        self._forms, self._words = list[str](), list[Word]()
        for _, _, sentence in document.step_sentences():
            if sentence.syntax and document.kind == "passage":
                self._forms += [token.form.lower() for token in sentence.tokens]
                self._words += sentence.syntax
        self._places = defaultdict(list)
        for place, form in enumerate(self._forms):
            self._places[form].append(place)

    def _first(self, forms: list[str]) -> list[Word]:
        places = (place for place in self._places[forms[0]] if self._forms[place : place + len(forms)] == forms)
        return next((self._words[place : place + len(forms)] for place in places), [])

    def has_a_verb(self, text: str) -> bool:
        words = self._first(text.lower().split())
        return any(word.upos in ("VERB", "AUX") and word.relation not in _MODIFIERS for word in words)

    def words_before(self, text: str) -> set[str]:
        forms = text.lower().split()
        return {self._forms[n - 1] for n in self._places[forms[0]] if n and self._forms[n : n + len(forms)] == forms}

    def head(self, text: str) -> str:
        """'medal' for 'silver medal'; '' if the text has another kind of medal."""
        forms = text.lower().split()
        words = self._first(forms)
        heads = [form for form, word in zip(forms, words, strict=False) if word.relation not in _MODIFIERS]
        if len(heads) != 1 or any(word.upos == "PROPN" or word.entity not in ("", "O") for word in words):
            return ""
        for place in self._places[heads[0]]:
            for near in range(max(place - 1, 0), min(place + 2, len(self._forms))):
                if self._words[near].relation in _MODIFIERS and self._forms[near] not in forms:
                    return ""
        return heads[0]
