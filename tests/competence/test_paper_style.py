"""Tables of input, question and answer, in the paper's style."""

from collections import Counter

import pytest

from tests.markup import recipe
from workbench import competence
from workbench.competence import Options
from workbench.corpus import WorkbenchError
from workbench.editing import revising
from workbench.editing.places import Place


def generate(document, **options):
    return competence.generate(document, Options(style="paper", **options))


def kept(steps, **options):
    return [question for question in generate(recipe(steps), **options) if question.status == "kept"]


def answers_to(steps, text):
    return [question.answer for question in kept(steps) if question.question == text]


def unstated_times(steps):
    return [(q.question, q.answer) for q in kept(steps) if q.rule == "unanswerable.unstated_time"]


def saying(steps, wording):
    return [(q.question, q.answer) for q in kept(steps) if wording in q.question or wording in q.answer]


TWO_FRYINGS = "Fry the [onions] in a [pan|H] for 5 minutes. Add the [rice]. Fry the [onions] for 2 minutes."
TWO_PANS = "Fry the [ham] in a [pan|H]. Melt the [butter] in a [pan|H=pan#2]. Transfer the [ham] to the [pan|H=pan#2]."


@pytest.mark.parametrize(
    ("steps", "question", "answer"),
    [
        # Real English
        ("Stir[Habitat=pot] in the [milk].", "What should be stirred into the pot?", "the milk"),
        ("Set the [dough] aside for an hour.", "For how long do you set the dough aside?", "for an hour"),
        ("!Let the [dough] rise[] 2 hours.", "What should be left to rise?", "the dough"),
        ("!Bring the [stock] to a boil[Habitat=pot].", "Where do you bring the stock to a boil?", "in a pot"),
        ("Cut the [figs] into bite-size pieces.", "How do you cut the figs?", "into bite-size pieces"),
        ("Turn[Tool=tongs] the [steaks].", "What do you use to turn the steaks?", "tongs"),
        ("Knead[Tool=hands] the [dough].", "What do you use to knead the dough?", "your hands"),
        ("Cool[Habitat=wire rack] the [buns].", "Where do you cool the buns?", "on a wire rack"),
        ("Saute the [leeks] till soft.", "What should be sautéed?", "the leeks"),
        ("Boil the [rice] in a [pot|H]. Remove from heat.", "From where do you remove the rice?", "from the heat"),
        (
            "Place the [buns] 2 inches apart on a [tray|H].",
            "How far apart do you place the buns on the tray?",
            "2 inches apart",
        ),
        ("Roll the [dough] 1 inch thick.", "How thick do you roll the dough?", "1 inch thick"),
        ("Flatten the [dough] slightly.", "To what extent do you flatten the dough?", "slightly"),
        ("Sift the [flour and] [salt].", "What should be sifted?", "the flour and salt"),
        ("Warm the extra [virgin oil].", "What should be warmed?", "the extra-virgin oil"),
        ("Boil the [rice] {Location in a [pot|H]}.", "Where do you boil the rice?", "in a pot"),
        (
            "Fry the [leeks] until soft but not browned[].",
            "To what extent do you fry the leeks?",
            "until soft but not browned",
        ),
        ("Lay the [buns] face down on a [tray|H].", "How do you lay the buns on the tray?", "face down"),
        ("Mix the [eggs] bit by bit.", "How do you mix the eggs?", "bit by bit"),
        ("Fry the [buns] over low heat turning the [buns].", "How do you fry the buns?", "over low heat"),
        (
            "Boil the [rice] in a [pot|H]. Remove[Habitat=pot] from the heat. Add the [salt] to the [pot|H].",
            "What is already in the pot when you add the salt to it?",
            "the boiled rice",
        ),
        ("Stir the [rice] to loosen it — this takes time.", "Why do you stir the rice?", "to loosen it"),
        ("Remove around half the [fat].", "What should be removed?", "half of the fat"),
        # Dense paraphrase
        (
            "Peel the [onions]. Chop the [onions]. Sauté the [onions]. Salt the [onions].",
            "What should be salted?",
            "the sautéed chopped onions",
        ),
        ("Chop the [onions]. Chop the [chopped onions|=onions] finely.", "How do you chop the onions?", "finely"),
        (
            "Mix the [apple] and [honey]. Chill the [apple] for an hour.",
            "For how long do you chill the apple?",
            "for an hour",
        ),
        (
            "Mix the [ham], [leek], [peas], [rice] and [corn]. Bake for an hour.",
            "What should be baked?",
            "the ham mixture",
        ),
        ("Coat the [fish] with [flour] and [crumbs]. Fry until brown.", "What should be fried?", "the fish"),
        # Singling out one event
        (TWO_FRYINGS, "For how long do you fry the onions the first time?", "for 5 minutes"),
        (
            "Boil the [eggs] in a [pot|H] for 9 minutes. Boil the [eggs] in a [wok|H] for 1 minute.",
            "For how long do you boil the eggs in the wok?",
            "for 1 minute",
        ),
        (
            "Heat the [oil] in a [wok|H]. Add the [tofu]. Melt the [butter] in the [wok|H]. Add the [peas].",
            "What should be added to the wok after you melt the butter?",
            "the peas",
        ),
        (TWO_PANS, "Where was the fried ham before it was transferred to the second pan?", "in the first pan"),
        (TWO_PANS, "How many pans are used?", "2"),
        (
            "Melt the [butter]. Brush {Patient the [bread] with [butter]}.",
            "How many actions does it take to process the butter?",
            "2",
        ),
        # Algorithm 2's three kinds of answer
        (
            "Boil the [milk] in a [pan|H]. Simmer the [milk].",
            "Where is the boiled milk when you simmer it?",
            "still in the pan",
        ),
        (
            "Fry the [ham] in a [pan|H]. Simmer the [ham] in another [pan|H=pan#2].",
            "Where is the fried ham when you simmer it?",
            "in another pan",
        ),
        (
            "Put the [buns] on a [tray|H]. Bake[Drop=buns|Habitat=oven].",
            "Where are the buns when you bake them?",
            "in the oven",
        ),
        # What has left a vessel is not in it
        (
            "Fry the [ham] and [leek] in a [pan|H]. Transfer the [ham] to a [plate|H]. Add the [rice] to the [pan|H].",
            "What is already in the pan when you add the rice to it?",
            "the fried leek",
        ),
        (
            "Mix[Result=soup] the [leek] and [stock]. Add[Drop=soup] the [salt]. Serve[Drop=soup].",
            "What is in the soup?",
            "the leek, stock and salt",
        ),
    ],
)
def test_asks(steps, question, answer):
    assert answer in answers_to(steps, question)


@pytest.mark.parametrize(
    ("steps", "never", "question", "answer"),
    [
        ("!Once 1 hour is up, take[] out the [loaf].", "out once", "What should be taken out?", "the loaf"),
        (
            "Serve the [figs] with [salt] to individual taste.",
            "individual",
            "What do you serve the figs with?",
            "the salt",
        ),
        ("Mix the [apple] and [honey]. Chill the [apple].", "mixed apple", "What should be chilled?", "the apple"),
        (
            "Boil the [rice] in [water]. Drain the [water]. Add the [water] to the [soup].",
            "drained water",
            "What should be added to the soup?",
            "the water",
        ),
        (
            "Chop the [chopped onions]. Fry the [chopped onions].",
            "chopped chopped",
            "What should be fried?",
            "the chopped onions",
        ),
        ("Stir the [rice] to prevent[] burning[].", "prevented", "Why do you stir the rice?", "to prevent burning"),
        (
            "Put[Result=baked pie] the [plums] on the [crust]. Bake[Drop=baked pie] for an hour.",
            "bake the baked",
            "For how long do you bake the pie?",
            "for an hour",
        ),
        (
            TWO_FRYINGS,
            "For how long do you fry the onions?",
            "For how long do you fry the onions the second time?",
            "for 2 minutes",
        ),
        (
            "Put[Result=put mixture] the [ham] and [leek] in a [pot|H]. Heat[Drop=put mixture] for an hour.",
            "put mixture",
            "For how long do you heat the ham mixture?",
            "for an hour",
        ),
        (
            "Add all [purpose flour] to the [bowl|H].",
            "the purpose flour",
            "What should be added to the bowl?",
            "the all-purpose flour",
        ),
        (
            "Fry the [leeks] for 5 minutes, until soft.",
            "To what extent do you fry the leeks for",
            "To what extent do you fry the leeks?",
            "until soft",
        ),
        (
            "Place the [ham] on a [plate|H] with [paper towels|T].",
            "place the ham with?",
            "What should be placed on the plate?",
            "the ham",
        ),
        (
            "Mix[Result=mixed mixture] the [ham] and [leek]. Chill[Drop=mixed mixture] for an hour.",
            "mixed mixture",
            "For how long do you chill the ham mixture?",
            "for an hour",
        ),
        (
            "Roll the [dough] into a [thin sheet|H].",
            "into the thin sheet",
            "What should be rolled into a thin sheet?",
            "the dough",
        ),
        (
            "Drop[Tool=teaspoon] the [dough] by teaspoonfuls onto a [tray|H].",
            "teaspoon by",
            "How do you drop the dough?",
            "by teaspoonfuls",
        ),
        (
            "Peel the [bottle gourd]. Cook the [carrot] and [bottle gourd|H]. Cool[Drop=carrot].",
            "in the bottle gourd",
            "What should be cooled?",
            "the bottle gourd and carrot",
        ),
        (
            "Add[Tool=spoon] the [figs] to a [bowl|H]. Add[Tool=mixer] the [nuts].",
            "What should be added with the mixer?",
            "What do you add the nuts to?",
            "the figs",
        ),
        (
            "Place[Tool=hand] the [salad] in the [fridge|H].",
            "placed in the fridge with",
            "What should be placed in the fridge?",
            "the salad",
        ),
        (
            "Chill the [soup]. Refrigerate the [jelly].",
            "refrigerated in the refrigerator",
            "What should be refrigerated?",
            "the jelly",
        ),
    ],
)
def test_never_says_one_thing_but_asks_the_right_one(steps, never, question, answer):
    assert saying(steps, never) == []
    assert answer in answers_to(steps, question)


@pytest.mark.parametrize(
    ("steps", "never", "similar_steps", "question", "answer"),
    [
        (
            "Bake the [loaf]. Make sure that it is done.",
            "be made",
            "Bake the [loaf]. Make the [sauce].",
            "What should be made?",
            "the sauce",
        ),
        (
            "Bake the [loaf]. !Once cool[], slice[] the [loaf].",
            "be cooled",
            "Bake the [loaf]. Cool the [loaf].",
            "What should be cooled?",
            "the baked loaf",
        ),
        (
            "Stir the [rice]. Stir in half of the St. [Augur cheese].",
            "the st?",
            "Stir the [rice]. Stir in half of the [Augur cheese].",
            "What should be stirred in?",
            "half of the augur cheese",
        ),
        (
            "Check the [loaf] at 45 minutes.",
            "how long",
            "Bake the [loaf] for 45 minutes.",
            "For how long do you bake the loaf?",
            "for 45 minutes",
        ),
        (
            "!A minute or two before it is done, stir[] the [soup].",
            "for a minute",
            "Stir the [soup] for a minute.",
            "For how long do you stir the soup?",
            "for a minute",
        ),
        (
            "Fry the [sausages] sliced[] in half.",
            "in half",
            "Slice the [sausages] in half.",
            "How do you slice the sausages?",
            "in half",
        ),
        (
            "Boil the [figs] in enough [water] to cover them.",
            "Why",
            "Boil the [figs] in [water] to soften them.",
            "Why do you boil the figs?",
            "to soften them",
        ),
        (
            "Roll the [pastry] from the [package|H] thinly.",
            "From where",
            "Remove the [pastry] from the [package|H].",
            "From where do you remove the pastry?",
            "from the package",
        ),
        (
            "Boil the [rice] in [water].",
            "process the water",
            "Boil the [rice] in [stock].",
            "How many actions does it take to process the stock?",
            "1",
        ),
        (
            "Toss the [nuts] over [everything].",
            "the everything",
            "Toss the [nuts] over the [salad].",
            "What should be tossed over the salad?",
            "the nuts",
        ),
    ],
)
def test_never_says_what_only_similar_steps_are_asked(steps, never, similar_steps, question, answer):
    assert kept(steps)
    assert saying(steps, never) == []
    assert answer in answers_to(similar_steps, question)


@pytest.mark.parametrize(
    ("steps", "question", "reason", "contrast"),
    [
        (
            "!Do not stir[] the [rice].",
            "What should be stirred?",
            "the step is negated",
            ("Stir the [rice].", "What should be stirred?", "the rice"),
        ),
        (
            "Toast the [nuts], if desired.",
            "What should be toasted?",
            "the step is optional",
            ("Toast the [nuts].", "What should be toasted?", "the nuts"),
        ),
        (
            "!If too thick, whisk[] the [milk].",
            "What should be whisked?",
            "the step is conditional",
            ("Whisk the [milk].", "What should be whisked?", "the milk"),
        ),
        (
            "Chop[Result=chopped tomatoes] the [tomatoes].",
            "What is in the chopped tomatoes?",
            "the answer is one ingredient, which the question all but names",
            ("Chop[Result=salsa] the [tomatoes] and [onions].", "What is in the salsa?", "the tomatoes and onions"),
        ),
        (
            "Whisk[Tool=whisk] the [eggs].",
            "What do you use to whisk the eggs?",
            "the question holds its own answer",
            ("Beat[Tool=whisk] the [eggs].", "What do you use to beat the eggs?", "a whisk"),
        ),
        (
            "Slice the [ham]. Slice the [leek]. Slice the [ham]. Slice the [leek].",
            "What should be sliced?",
            "ambiguous: it fits several events, and nothing singles one out",
            ("Slice the [ham].", "What should be sliced?", "the ham"),
        ),
        (
            "Slice [them|=them] thinly.",
            "How do you slice the them?",
            "the source's words do not make a clean phrase",
            ("Slice the [figs] thinly.", "How do you slice the figs?", "thinly"),
        ),
        (
            "Stir[Tool=trowel] the [rice].",
            "What do you use to stir the rice?",
            "the text never names the tool, and it is an unusual one",
            ("Stir[Tool=spoon] the [rice].", "What do you use to stir the rice?", "a spoon"),
        ),
    ],
)
def test_drops_with_a_reason(steps, question, reason, contrast):
    assert {(q.status, q.reason) for q in generate(recipe(steps)) if q.question == question} == {("dropped", reason)}
    similar_steps, right_question, answer = contrast
    assert answer in answers_to(similar_steps, right_question)


def test_a_common_verb_needs_an_adjunct():
    nowhere = revising.rule(recipe("Cook the [rice]."), Place(0, 0), "Habitat=")
    outcomes = {(q.status, q.reason) for q in generate(nowhere) if q.question == "What should be cooked?"}
    assert outcomes == {("dropped", "a common verb needs an adjunct")}
    assert "the rice" in answers_to("Cook the [rice] for 5 minutes.", "What should be cooked for 5 minutes?")


@pytest.mark.parametrize(
    ("steps", "question", "accepted"),
    [
        ("Cut[Tool=knife] the [figs].", "What do you use to cut the figs?", {"a knife", "knife"}),
        (
            "Melt the [butter] or [margarine].",
            "What should be melted?",
            {"the butter or margarine", "the butter", "the margarine"},
        ),
        ("Chop the [leek]. Fry[Drop=leek].", "What should be fried?", {"the leek", "the chopped leek"}),
        (
            "Mix[Result=batter] the [egg] and [flour]. Chill[Drop=batter].",
            "What should be chilled?",
            {"the batter", "the egg and flour"},
        ),
    ],
)
def test_every_valid_answer(steps, question, accepted):
    questions = [q for q in kept(steps) if q.question == question]
    assert questions
    assert all(accepted <= set(q.answers) and q.answers[0] == q.answer for q in questions)


def test_lists_are_unordered():
    unordered = {q.question: q.unordered for q in kept("Mash the [peas] and [mint] for 1 minute.")}
    assert unordered["What should be mashed?"]
    assert not unordered["For how long do you mash the peas and mint?"]


def test_subsets_follow_section_6():
    questions = kept("Rinse the [leek] for 1 minute. Grate[Drop=leek|Tool=grater] for 2 minutes.")
    assert {
        (q.subset, q.question) for q in questions if q.rule == "semantic_role.time" and "grater" not in q.question
    } == {
        ("explicit", "For how long do you rinse the leek?"),
        ("hidden", "For how long do you grate the leek?"),
        ("enhanced", "For how long do you grate the rinsed leek?"),
    }


def test_evidence_gives_the_events_the_words_and_the_reasoning():
    document = recipe("Pour the [batter] into a [cake pan|H]. Slice the [plums]. Press the [plums] into the [batter].")
    (question,) = [q for q in generate(document) if q.rule == "location_change.during"]
    evidence = question.evidence
    assert evidence.events == (2, 0)
    assert [document.text[start:end] for start, end in evidence.spans] == ["Pour", "cake pan", "Press"]
    assert evidence.reasoning == ("step 1 has the food in the cake pan", "nothing moves it", "step 3 says “Press”")
    assert evidence.reach == 2


def test_event_order_answers_are_balanced_over_many_seeds():
    steps = "Peel the [pears]. Melt the [butter]. Whisk the [eggs]. Grate the [cheese]."
    questions = [q for seed in range(50) for q in kept(steps, seed=seed) if q.rule == "event_order.first"]
    sides = Counter(q.question.lower().startswith(q.answer.lower()) for q in questions)
    assert len(questions) >= 100 and 0.4 <= sides[True] / len(questions) <= 0.6


@pytest.mark.parametrize(
    "steps",
    [
        "Roast the [beets] until soft.",
        "Roast the [beets]. Remove after an hour.",
        "Roast the [beets]. Stir. Roast for 1 hour.",
    ],
)
def test_a_time_that_the_text_hints_at_is_not_called_unanswerable(steps):
    assert unstated_times(steps) == []
    assert unstated_times("Roast the [beets].") == [("For how long do you roast the beets?", "")]


def test_adjunct_variants():
    steps = "Bake the [fish] in a [dish|H] for 1 hour."
    wordings = {
        mode: [q.question for q in kept(steps, adjuncts=mode, families=("elision",))]
        for mode in ("fewest", "most", "both", "every")
    }
    assert wordings["fewest"] == ["What should be baked?"]
    assert wordings["most"] == ["What should be baked in the dish for 1 hour?"]
    assert wordings["both"] == wordings["fewest"] + wordings["most"]
    assert len(wordings["every"]) == 4


def test_the_cap_is_seeded_and_even_by_family(samples):
    def capped(seed):
        return [q for q in generate(samples[0], cap=9, seed=seed) if q.status == "kept"]

    assert len(capped(1)) == 9
    assert max(Counter(q.family for q in capped(1)).values()) <= 2
    assert capped(1) == capped(1) != capped(2)


def test_choosing_families_and_subsets_only_selects(samples):
    chosen = generate(samples[0], families=("elision",), subsets=("hidden",))
    assert chosen
    assert chosen == [q for q in generate(samples[0]) if (q.family, q.subset) == ("elision", "hidden")]


@pytest.mark.parametrize("options", [{"families": ("nope",)}, {"subsets": ()}, {"adjuncts": "few"}, {"cap": 0}])
def test_wrong_options_are_refused(options):
    with pytest.raises(WorkbenchError):
        Options(**options)


def test_what_is_sprinkled_over_the_top_joins_the_dish():
    steps = "Mix[Result=batter] the [flour] and the [milk] in a [dish|H]. Grate the [cheese]. "
    steps += "Sprinkle[Drop=cheese] it over the top. Bake[Drop=cheese] for an hour."
    answers = {q.answer for q in generate(recipe(steps)) if q.question == "What should be baked?"}
    assert answers and all("batter" in answer for answer in answers)


def test_a_question_that_has_said_where_is_dropped():
    steps = "Heat[Habitat=stove] the [oil] in a [pan|H]."
    (dropped,) = (q for q in generate(recipe(steps)) if q.question == "Where do you heat the oil in the pan?")
    assert dropped.status == "dropped" and "has said where" in dropped.reason
    assert answers_to(steps, "What should be heated in the pan?") == ["the oil"]


def test_an_anchor_does_not_repeat_a_paraphrase():
    steps = "Put the [leeks] in a [pan|H]. Halve the [figs]. Put the [figs] in a [pot|H]. Put the [figs] in a [dish|H]."
    questions = [q.question for q in kept(steps) if "halved figs" in q.question]
    assert questions and not any("halve the figs" in question for question in questions)
