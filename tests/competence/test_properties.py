"""What holds for any recipe, however senseless."""

import json
import re
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import SAMPLES
from tests.markup import recipe
from tests.strategies import ANY, FOODS
from workbench.competence import Options, generate
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.simulation import cook

STYLES = st.sampled_from([Options(style="natural"), Options(style="paper")])


def test_every_ingredient_in_an_answer_is_one_that_the_recipe_has_by_then():
    foods, answered = set(map(english.singular, FOODS)), set()

    @settings(max_examples=200)
    @given(ANY, STYLES)
    def check(document, options):
        moments = cook(document).moments
        for question in generate(document, options):
            if question.status == "kept" and question.evidence.events:
                # What a thing holds is asked of its last state, and what is to come of a later one.
                looks_ahead = question.family in ("lifespan", "event_order") or question.rule.endswith("not_yet")
                event = max(question.evidence.events) if looks_ahead else question.evidence.events[0]
                so_far = english.content_words(
                    document.text[document.text.find("\n\n") + 1 : moments[event].event.sentence[1]]
                )
                hidden = " ".join(entity.name for moment in moments[: event + 1] for entity in moment.event.hidden)
                named = english.content_words(" ".join(question.answers)) & foods
                assert named <= so_far | english.content_words(hidden), question
                answered.update(named)

    check()
    assert answered == foods


def test_no_wording_has_two_answers_and_all_evidence_points_into_the_recipe():
    repeated = set()

    @settings(max_examples=200)
    @given(ANY, STYLES)
    def check(document, options):
        questions, by_wording = generate(document, options), defaultdict(list)
        assert len({question.id for question in questions}) == len(questions)
        for question in questions:
            assert bool(question.reason) == (question.status == "dropped")
            assert all(0 <= start < end <= len(document.text) for start, end in question.evidence.spans)
            if question.status == "kept":
                assert question.evidence.events and question.evidence.spans and question.evidence.reasoning
                by_wording[question.question].append(question)
        for wording, alike in by_wording.items():
            assert len({question.subset for question in alike}) == len(alike)
            assert set.intersection(*(set(question.answers or [""]) for question in alike))
            if len(alike) > 1:
                repeated.add(wording)

    check()
    assert repeated


SOUP_OF_WORDS = st.lists(
    st.sampled_from(
        "Add[] cut[Tool=knife] boil[Result=x] stirring[] let bring deep fry[] "
        "[leek] [pan|H] [spoon|T] [it] [cup|H]"
        " the a of to in"
        " into with until if not or and then except ( ) - , ; 5 minutes half remaining together".split()
    ),
    min_size=1,
    max_size=14,
)


OPENING = re.compile(r"((At|By|For|From|In|Over|To) )?(what|which|where|when|why|how) |Do you ", re.IGNORECASE)


def test_any_order_of_words_gives_well_formed_questions_or_none():
    families = set()

    @settings(max_examples=500)
    @given(st.lists(SOUP_OF_WORDS, min_size=1, max_size=3))
    def check(sentences):
        document = recipe(" ".join(f"!{' '.join(words)}." for words in sentences))
        for question in (*generate(document), *generate(document, Options(style="paper"))):
            assert bool(question.reason) == (question.status == "dropped")
            if question.status == "kept":
                families.add(question.family)
                assert_well_formed(question)

    check()
    assert families >= {"cardinality", "elision", "implicit", "semantic_role"}  # those that one event is enough for


def assert_well_formed(question):
    wording = question.question
    assert re.fullmatch(r"[A-Z]\w*([,:]? [\w-]+)+\?", wording)  # words, single spaces and no stray marks
    assert OPENING.match(wording) or wording.endswith(", which comes first?")
    assert bool(question.answer) == (question.family != "unanswerable")
    for text in (wording.removesuffix("?"), question.answer):
        assert not re.search(r"\b(the|a|an|and|or|of)$", text), "a dangling word"
        assert not re.search(r"\b(the|a|an) (the|a|an|it)\b", text), "an article with no noun"
        assert not re.search(r"\b(\w+) \1\b", text), "a stutter"


@pytest.mark.slow
def test_output_does_not_depend_on_hash_seeds(command, sample_questions):
    arguments = "ask", SAMPLES, "--format", "jsonl", "--min-quality", 0
    outputs = {command(*arguments, PYTHONHASHSEED=seed).stdout for seed in ("1", "2", "3")}
    assert len(outputs) == 1
    kept = [
        question.id for questions in sample_questions.values() for question in questions if question.status == "kept"
    ]
    assert sorted(json.loads(line)["id"] for line in outputs.pop().splitlines()) == sorted(kept) != []
