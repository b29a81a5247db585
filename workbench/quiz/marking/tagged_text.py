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

    def shorter(self, text: str) -> list[str]:
        """'medal' for 'silver medal', unless the text has another kind of medal; 'Science' for 'journal Science'."""
        forms = text.lower().split()
        words = self._first(forms)
        if len(words) < 2:
            return []
        if words[0].upos == "NOUN" and text[0].islower() and all(word[0].isupper() for word in text.split()[1:]):
            return [text.partition(" ")[2]]
        heads = [n for n, word in enumerate(words) if word.relation not in _MODIFIERS]
        if len(heads) != 1 or words[heads[0]].upos != "NOUN" or words[heads[0]].entity not in ("", "O"):
            return []
        head = forms[heads[0]]
        without_one = [" ".join(forms[1:] if heads[0] else forms[:-1])]
        return [*without_one, head] if self._is_the_only(head, forms) else without_one[: len(forms) - 2]

    def _is_the_only(self, head: str, forms: list[str]) -> bool:
        near = {n for place in self._places[head] for n in (place - 1, place + 1) if 0 <= n < len(self._forms)}
        return all(self._forms[n] in forms for n in near if self._words[n].relation in _MODIFIERS)
