"""A parsed passage as mended trees."""

from workbench.corpus import Document
from workbench.language.vocabulary import Vocabulary, variety_of, vocabulary
from workbench.wh.entities import add_entities, share_people, share_places
from workbench.wh.repairs import repair
from workbench.wh.tree import Tree, tree_of


def words_for(document: Document, style: str) -> Vocabulary:
    """The paper has its own wordings, and otherwise a text is asked about in its own variety of the language."""
    return vocabulary(document.language, "paper" if style == "paper" else variety_of(document.text, document.language))


def trees_of(document: Document, words: Vocabulary) -> list[Tree]:
    trees: list[Tree] = []
    last_paragraph = 0
    for paragraph, offset, sentence in document.step_sentences():
        goes_on = paragraph == last_paragraph
        trees.append(tree := tree_of(sentence, offset, words, trees[-1] if goes_on else None))
        add_entities(tree)
        repair(tree)
        last_paragraph = paragraph
    share_people(trees)
    share_places(trees)
    return trees
