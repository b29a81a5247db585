import pytest

from tests.markup import recipe
from workbench.language.en import inflection as english
from workbench.recipes.reading.alignment import align_events


def events(steps, **options):
    return align_events(recipe(steps, **options))


@pytest.mark.parametrize(
    ("steps", "moods"),
    [
        ("Fry the [onions] until browned[].", ["done", "state"]),
        ("Fry the [onions], stirring[] often.", ["done", "done"]),
        ("!Do not stir[] the [rice].", ["negated"]),
        ("Add the [nuts], if desired.", ["optional"]),
        ("!If too thick, add[] the [milk] and stir[].", ["conditional", "conditional"]),
        ("Stir the [rice] to prevent[] burning[].", ["done", "purpose", "state"]),
        ("!You can add[] some [rum].", ["optional"]),
        ("Grill the [fish] or fry[] it.", ["done", "optional"]),
        ("Add the [onion] and the [chili] (if using).", ["done"]),
        ("Cook until the [seeds] begin to pop[].", ["done", "state"]),
        ("Cook until thick and smooth[].", ["done", "state"]),
        ("Cook until soft and serve[].", ["done", "done"]),
        ("Chill the [soup] before serving[].", ["done", "state"]),
        ("!When cool add[] the [sugar].", ["done"]),
    ],
)
def test_moods(steps, moods):
    assert [event.mood for event in events(steps) if event.annotated] == moods


@pytest.mark.parametrize(
    ("steps", "verb", "phrases"),
    [
        ("Stir in the [milk].", "stir in", {"object": "the milk"}),
        ("Stir in the [pot|H].", "stir", {"location": "in the pot"}),
        ("Cut in [butter].", "cut in", {"object": "butter"}),
        ("Cut in small [pieces|I].", "cut", {"shape": "in small pieces"}),
        ("Set the [dough] aside.", "set aside", {"object": "the dough"}),
        ("!Bring the [stock] to a boil[].", "bring to a boil", {"object": "the stock"}),
        ("!Let the [dough] rest[] 10 minutes.", "let rest", {"object": "the dough", "time": "10 minutes"}),
        ("Bake 45 minutes to an hour at 350 F.", "bake", {"time": "45 minutes to an hour", "temperature": "at 350 F"}),
        ("Cut into bite-size pieces.", "cut", {"shape": "into bite-size pieces"}),
        ("Heat until [cheese] melts.", "heat", {"until": "until the cheese melts"}),
        ("!In a [wok|H], gently fry[] [tofu].", "fry", {"location": "in a wok", "manner": "gently", "object": "tofu"}),
        ("Season to taste with [salt].", "season", {"other": "to taste", "co_patient": "with salt"}),
        ("Cook, stirring[], for 5 minutes.", "cook", {"time": "for 5 minutes"}),
        ("Boil a [pot|H] of [water].", "boil", {"object": "a pot of water", "location": "in a pot"}),
    ],
)
def test_verbs_and_their_phrases(steps, verb, phrases):
    event = events(steps)[0]
    assert " ".join(filter(None, [event.verb, event.particle, event.complement])) == verb
    assert {phrase.role: phrase.text for phrase in event.phrases} == phrases


@pytest.mark.parametrize(
    ("steps", "names"),
    [
        ("Add 2 tbsp of the [sugar], the [eggs] and 1/2 cup [milk].", ["sugar", "eggs", "milk"]),
        ("Add the [butter] or [margarine].", ["butter or margarine"]),
        ("Add the [flour] mixture.", ["flour mixture"]),
        ("Add the [Onion] and [parmesan].", ["onion", "Parmesan"]),
        ("Add 4 [Tbs] [butter].", ["butter"]),
        ("Peel and chop[] the [apples].", ["apples"]),
    ],
)
def test_objects(steps, names):
    assert [entity.name for entity in events(steps)[0].objects] == names


def test_roles_merge_with_the_entities_that_they_overlap_and_the_rest_are_modifiers_in_order():
    (event,) = events(
        "!{>Attribute Quickly} transfer[] {Theme the [peas]} {Destination to the [pan|H] with the rice} {Time for now}."
    )
    merged = {phrase.label: [entity.name for entity in phrase.entities] for phrase in event.phrases[1:3]}
    assert merged == {"Theme": ["peas"], "Destination": ["pan"]}
    assert [(phrase.label, phrase.text) for phrase in event.modifiers] == [
        ("Attribute", "quickly"),
        ("Time", "for now"),
    ]


@pytest.mark.parametrize(
    ("verb", "frame", "end_state"),
    [
        ("Melt", "", "transformation"),
        ("Ladle", "", "location_change"),
        ("Serve", "", "neither"),
        ("Liquefy", "CONVERT", "transformation"),
        ("Decant", "SPILL_POUR", "location_change"),
        ("Enhance", "AMELIORATE", "neither"),
    ],
)
def test_end_states_come_from_the_verb_or_else_its_frame(verb, frame, end_state):
    assert events(f"{verb} the [wine].", frames={verb.lower(): frame})[0].end_state == end_state


@pytest.mark.parametrize(("opening", "is_concurrent"), [("While", True), ("Whilst", True), ("Once", False)])
def test_a_step_may_go_on_beside_another(opening, is_concurrent):
    assert events(f"!{opening} the [rice] is hot, chop[] the [leek].")[-1].concurrent is is_concurrent


def test_an_imperative_that_the_annotation_missed_is_still_an_event():
    (event,) = events("!Fry the onions in a pan.")
    assert (event.verb, event.annotated, event.objects[0].name) == ("fry", False, "onions")


@pytest.mark.parametrize(
    ("function", "word", "expected"),
    [
        (english.participle, "blend", "blended"),
        (english.participle, "saute", "sautéed"),
        (english.participle, "grind", "ground"),
        (english.gerund, "stir", "stirring"),
        (english.plural, "paring knife", "paring knives"),
        (english.singular, "leaves", "leaf"),
        (english.singular, "molasses", "molasses"),
        (english.indefinite, "egg beater", "an egg beater"),
        (english.indefinite, "aluminum foil", "aluminum foil"),
        (english.indefinite, "tongs", "tongs"),
        (english.is_plural, "egg and milk mixture", False),
        (english.is_plural, "salt and pepper", True),
    ],
)
def test_english(function, word, expected):
    assert function(word) == expected
