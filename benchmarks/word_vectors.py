"""Write assets/models/words-LANGUAGE.npz: small vectors of common words, by which a quiz finds like options.

usage: word_vectors.py MODEL OUT

MODEL is the folder of spaCy's en_core_web_lg or pt_core_news_md. The vectors of en_core_web_md are too coarse.
"""

import sys

import numpy as np
import spacy

from workbench.language.en.dictionary import lemmas
from workbench.language.vocabulary import vocabulary

_DIMENSIONS = 48
_MOST_WORDS = 45_000


def main(folder: str, out: str) -> None:
    model = spacy.load(folder)
    vectors, listed = model.vocab.vectors, vocabulary(model.lang).lists
    rows = {model.vocab.strings[key]: row for key, row in vectors.key2row.items()}
    words = [word for word in rows if word.isalpha() and word.islower() and len(word) > 1]
    if model.lang == "en":
        nouns = frozenset().union(*(listed[name] for name in ("abstractions", "animals", "objects", "persons")))
        words = [word for word in words if word in nouns or word in (*lemmas(word, "NOUN"), *lemmas(word, "VERB"))]
    words = words[:_MOST_WORDS]
    used, places = np.unique([rows[word] for word in words], return_inverse=True)  # rare words share their rows
    table = vectors.data[used]
    table = table / np.linalg.norm(table, axis=1, keepdims=True)
    table -= table.mean(axis=0)
    small = table @ np.linalg.svd(table, full_matrices=False)[2][:_DIMENSIONS].T
    small /= np.linalg.norm(small, axis=1, keepdims=True)
    spelled = np.frombuffer(" ".join(words).encode(), np.uint8)
    np.savez_compressed(out, words=spelled, rows=places.astype(np.uint16), vectors=np.round(small * 63).astype(np.int8))


if __name__ == "__main__":
    main(*sys.argv[1:])
