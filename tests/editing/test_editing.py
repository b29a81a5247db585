"""Corrections: each kind of edit, and what it must outlive."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import as_r2vq
from tests.corrections import CAKE, SOUP, chain, hidden_roles, opened, with_role
from tests.markup import recipe
from workbench import pipeline
from workbench.competence import generate
from workbench.corpus import LAYERS, Prediction, WorkbenchError
from workbench.corpus.sentence import DONE, Argument
from workbench.editing.chains import new_chain, rechain, set_hidden, uses_of
from workbench.editing.checks import problems_of
from workbench.editing.choices import antecedents, fillers
from workbench.editing.facts import HIDDEN, facts_of, stops_of
from workbench.editing.mentions import LABELS, as_event, deny_event, link, mark, unmark
from workbench.editing.places import Marked, Place, sentences_of
from workbench.editing.predicates import set_argument, set_frame
from workbench.editing.revising import confirm, rule, verify
from workbench.formats import r2vq
from workbench.formats.plain import Origin
from workbench.recipes.kitchen.simulation import cook
from workbench.services import annotating, generating
from workbench.services.correcting import Correcting, OvertakenError
from workbench.store import Filter
from workbench.store.documents import _as_exported
from workbench.store.store import Tables


def answers(document, question):
    return {q.answer for q in generate(document) if q.question == question and q.status == "kept"}


@pytest.fixture(scope="module")
def soup(annotator):
    return annotator.annotate([SOUP])[0]


def test_the_kitchen_takes_a_person_at_their_word():
    assert answers(with_role(CAKE, 0, "Tool", "knife", "mezzaluna"), "What do you use to chop the apples?") == {
        "a mezzaluna"
    }
    moved = cook(with_role(CAKE, 2, "Habitat", "bowl", "food processor"))
    assert [m.position.vessel.utensil.name for m in moved.moments[1:3]] == ["bowl", "food processor"]


def test_a_change_can_be_carried_to_later_events():
    assert "bowl" not in as_r2vq(with_role(CAKE, 1, "Habitat", "bowl", "jug", "later"))


def test_a_longer_mention_renames_its_chain_and_takes_in_what_it_covers():
    document = recipe("Warm the [olive] [oil]. Stir[Drop=olive] well.")
    first, second = sentences_of(mark(document, 0, Marked("EXPLICITINGREDIENT", 2, 4), 2))
    assert [(m.start, m.end, m.chain, m.participant_of) for m in first.mentions] == [(2, 4, "olive_oil.1.1.3", 0)]
    assert second.events[0].hidden == (("Drop", "olive_oil.1.1.3"),)


def test_an_event_moves_with_its_roles_and_goes_with_its_links():
    document = recipe("Gently[Tool=spoon] stir the [rice].")
    (moved,) = sentences_of(mark(document, 0, Marked("EVENT", 1, 2), 0))
    assert (moved.events[0].start, moved.events[0].hidden[0][0], moved.mentions[0].participant_of) == (1, "Tool", 1)
    assert sentences_of(unmark(document, Place(0, 0)))[0].mentions[0].participant_of is None


def test_chains_are_split_and_merged():
    document = recipe("Grease a [pan|H]. Heat the [oil] in the [pan|H]. Stir[Habitat=pan] well.")
    second = Place(1, 5)
    second_pan = new_chain(document, second, "pan")
    split = rechain(document, second, second_pan, "later")
    assert uses_of(split, second_pan) == ([second], [Place(2, 0)])
    merged = rechain(split, second, antecedents(split, second)[0].chain, "all")
    assert replace(merged, corrected=()) == document


def test_a_frame_and_a_role_that_a_person_sets_are_read(soup):
    edited = set_argument(set_frame(soup, Place(0, 0), "BREAK"), Place(0, 0), None, Argument("Theme", 2, 3))
    event = cook(edited).moments[0].event
    assert event.frame == "BREAK" and "Theme" in [phrase.label for phrase in event.phrases]
    assert not [p for p in sentences_of(edited)[0].predictions if p.layer in ("frames", "roles")]


@pytest.mark.parametrize(
    ("event", "key", "first"),
    [(1, "Habitat", "saucepan"), (2, "Tool", "knife"), (1, "Result", "sauce"), (3, "Drop", "nuts")],
)
def test_the_likeliest_comes_first(event, key, first):
    steps = "Melt the [butter] in a [saucepan|H]. Stir in the [cream]. Chop the [nuts]. Toast well. Pour the [sauce|I]."
    kitchen = cook(recipe(steps))
    assert fillers(kitchen, stops_of(kitchen)[event], key)[0].name == first


def test_the_checker_lists_what_cannot_be_right():
    assert not problems_of(cook(CAKE))
    steps = "Stir[Drop=paste] well. Mix[Result=paste] the [flour] and the [eggs]. Knead the [dough|I]."
    early = problems_of(cook(recipe(steps, ["200 g flour", "2 eggs", "For the top:", "1 cup of raisins"])))
    assert [text for _, text in early] == [
        "the paste is used before it exists; it comes in step 2",
        "“1 cup of raisins” is listed, and never used",
    ]
    text = as_r2vq(CAKE).replace("B-EXPLICITINGREDIENT\t1", "B-EXPLICITINGREDIENT\t2", 1)
    ((_, dangling),) = r2vq.read(text.splitlines(), Origin("test"))
    assert problems_of(cook(dangling)) == [(Place(0, 2), "“apples” is linked to “the”, which is no event")]


def random_edit(data, kitchen):
    def one_of(values):
        return data.draw(st.sampled_from(list(values)))

    document, stop = kitchen.document, one_of(stops_of(kitchen))
    sentence, fact = sentences_of(document)[stop.sentence], one_of([*facts_of(kitchen, stop), None])
    start = one_of(range(len(sentence.tokens)))
    end, scope = min(start + one_of([1, 2, 3]), len(sentence.tokens)), one_of(["this", "later", "all"])
    fresh = new_chain(document, stop.place, data.draw(st.sampled_from(["wok", 'a|b=c:d\t"e', "crème 1.2.3"])))
    if fact is None:
        return one_of(
            [mark(document, stop.sentence, Marked(one_of(LABELS), start, end)), verify(document, "a\nb", LAYERS)]
        )
    place, wish = Place(stop.sentence, fact.start), one_of(range(5))
    if wish == 4 and fact.sort == "event":
        return one_of([deny_event(document, place), *(rule(document, place, value) for value in (DONE, "Tool="))])
    if wish == 0 and fact.unconfirmed:
        return confirm(document, stop.sentence, fact.unconfirmed)
    if fact.sort == "hidden":
        new = one_of(["", fresh, *(option.chain for option in fillers(kitchen, stop, fact.key))])
        return set_hidden(as_event(document, stop.place), stop.place, fact.key, fact.value, new, scope)
    if fact.sort in ("frame", "role"):
        old = Argument(fact.key, fact.start, fact.end)
        edited = set_argument(document, stop.place, old, one_of([None, Argument("Time", start, end)]))
        return set_frame(edited, stop.place, one_of(["", "COOK"]))
    if fact.sort == "mention" and wish == 1:
        return link(document, place, *(one_of([None, stop.event]) for _ in range(2)))
    if fact.sort == "mention" and wish == 2:
        return rechain(document, place, one_of([fresh, *(o.chain for o in antecedents(document, place))]), scope)
    return (
        unmark(document, place)
        if wish == 3
        else mark(document, stop.sentence, Marked(one_of(LABELS), start, end), fact.start)
    )


@pytest.mark.slow
@settings(max_examples=20)
@given(st.data())
def test_any_edits_leave_a_valid_recipe_and_can_all_be_undone(tmp_path_factory, samples, soup, data):
    original = data.draw(st.sampled_from([CAKE, soup, samples[0]]))
    with Tables(tmp_path_factory.mktemp("edits") / "store.sqlite") as store:
        work = opened(store, original)
        questions = list(store.questions())
        for _ in range(data.draw(st.integers(3, 10))):
            with suppress(WorkbenchError):
                work.edit(random_edit(data, work.kitchen), "an edit")
            assert not [text for _, text in problems_of(work.kitchen) if "no event" in text]
            assert all(key in HIDDEN for key, _ in hidden_roles(work.document))
        edited, again = work.document, Correcting(store, original.id, "bo")
        assert again.document == edited
        assert [document for _, document in r2vq.read(as_r2vq(edited).split("\n"), Origin(""))] == [
            _as_exported(edited)
        ]
        for _ in work.history:
            again.undo()
        assert store.library.get(original.id) == original
        assert list(store.questions()) == questions
        for _ in work.history:
            again.redo()
        assert store.library.get(original.id) == edited


def test_a_new_edit_ends_what_could_be_redone(store):
    work = opened(store)
    work.edit(with_role(CAKE, 0, "Tool", "knife", "cleaver"), "first")
    work.undo()
    work.edit(with_role(CAKE, 0, "Tool", "knife", "axe"), "second")
    with pytest.raises(WorkbenchError, match="nothing to redo"):
        work.redo()
    assert [(correction.kind, correction.author) for correction in store.corrections.of(CAKE.id)] == [
        ("edit", "ana"),
        ("undo", "ana"),
        ("edit", "ana"),
    ]


def test_two_people_never_write_over_each_other(store):
    with Tables(store.path) as other:
        ana, bo = opened(store), opened(other, author="bo")
        ana.edit(hers := with_role(CAKE, 0, "Tool", "knife", "cleaver"), "a cleaver")
        with pytest.raises(OvertakenError, match="ana: a cleaver"):
            bo.edit(with_role(CAKE, 0, "Tool", "knife", "axe"), "an axe")
        assert bo.document == other.library.get(CAKE.id) == hers


@pytest.mark.parametrize(
    ("job", "step"), [(generating.generate_questions, "generate"), (annotating.annotate_documents, "annotate")]
)
def test_a_job_does_not_write_over_an_edit_made_while_it_worked(store, parser, monkeypatch, job, step):
    work, real = opened(store), getattr(pipeline, step)

    def interrupted(*arguments):
        work.edit(with_role(CAKE, 0, "Tool", "knife", "cleaver"), "a cleaver")
        return real(*arguments)

    monkeypatch.setattr(pipeline, step, interrupted)
    list(job(store, {"options": {}}))
    assert store.library.get(CAKE.id) == work.document and list(store.questions()) == work.questions


def test_a_rating_stays_with_the_old_wording(store):
    work = opened(store)
    rated = next(q for q in work.questions if q.answer == "a knife")
    store.ratings.set(rated.id, "ana", "relevance", 2)
    work.edit(with_role(CAKE, 0, "Tool", "knife", "cleaver"), "a cleaver")
    store.asked.replace({CAKE.id: generate(work.document)})
    (retired,) = store.questions(Filter(statuses=("retired",)))
    assert retired.id == rated.id and f"changed it to “{rated.question}” → a cleaver" in retired.reason
    assert [(row["answer"], row["status"]) for row in store.ratings.all()] == [("a knife", "retired")]
    work.undo()
    assert store.asked.get(rated.id) == rated


@pytest.mark.slow
def test_corrections_outlive_annotating_generating_and_importing(store, soup, command, tmp_path):
    (tmp_path / "both.csv").write_text(as_r2vq(CAKE, replace(soup, id="soup")), "utf-8")
    command("import", "both.csv")
    for name in (CAKE.id, "soup"):
        work = Correcting(store, name, "ana")
        work.edit(with_role(work.document, 0, "Tool", "knife", "cleaver"), "a cleaver")
    for arguments in (["annotate", "--again"], ["generate"], ["import", "both.csv"]):
        command(*arguments)
    assert {q.document for q in store.questions() if q.answer == "a cleaver"} == {CAKE.id, "soup"}
    cake = Correcting(store, CAKE.id, "bo")
    cake.undo()
    assert cake.document.predicted == ("frames", "roles") and "cleaver" not in as_r2vq(cake.document)
    command("export", "--format", "r2vq", "-o", "out.csv")
    assert "2 already in the store" in command("import", "out.csv").stdout


def test_a_verified_recipe_is_gold(store, soup, command):
    opened(store, replace(soup, id="unread"))
    work = opened(store, soup)
    work.edit(verify(soup, "ana", [layer for layer in LAYERS if layer not in ("frames", "roles")]), "verified")
    assert all(question.confidence == 1 for question in work.questions)
    exported = command("export", "--format", "r2vq", "--verified").stdout
    assert exported.count("newdoc") == 1 and "# qg:verified = ana" in exported
    assert "on 1 recipe," in command("annotate", "--fit", "--layer", "hidden").stdout
    assert json.loads(command("export", "--verified").stdout.partition("\n")[0])["document"] == soup.id


def test_a_person_overrules_what_the_kitchen_makes_of_a_verb():
    document = recipe("Fry the [eggs] in a [pan|H], stirring often. Add the [ham] if it is cooked.")
    assert [(m.event.verb, m.event.mood) for m in cook(document).moments][1:] == [
        ("stir", "done"),
        ("add", "conditional"),
    ]
    edited = rule(deny_event(document, Place(0, 7)), Place(1, 0), DONE)
    assert [moment.event.verb for moment in cook(edited).done] == ["fry", "add"]
    assert [moment.event.verb for moment in cook(deny_event(edited, Place(1, 0))).moments] == ["fry"]
    assert [read_back for _, read_back in r2vq.read(as_r2vq(edited).split("\n"), Origin(""))] == [edited]
    assert cook(as_event(edited, Place(0, 7))).moments[1].event.verb == "stir"


@pytest.mark.parametrize(("key", "event"), [("Drop", 2), ("Tool", 0), ("Habitat", 2)])
def test_a_person_says_that_nothing_is_hidden(key, event):
    def fact_in(document):
        kitchen = cook(document)
        return next(fact for fact in facts_of(kitchen, stops_of(kitchen)[event]) if fact.key == key)

    document = recipe("Slice the [onions]. Fry the [onions] in a [pan|H]. Simmer for an hour.")
    edited = rule(document, Place(event, 0), f"{key}=")
    moment = cook(edited).moments[event]
    assert fact_in(document).is_inferred
    assert not fact_in(edited).is_inferred and fact_in(edited).note == "none, as ruled"
    assert not {"Drop": moment.objects, "Tool": moment.tools, "Habitat": moment.position.vessel}[key]
    assert not sentences_of(with_role(edited, event, key, "", "thing"))[event].predictions[1:]


def test_verifying_does_not_turn_an_ignored_guess_into_an_answer():
    document = recipe("Fry the [eggs] in a [pan|H]. Stir[Habitat=sink] well.")
    first, second = sentences_of(document)
    guess = Prediction("hidden", 0, "=".join(second.events[0].hidden[0]), 0.3)
    document = document.with_step_sentences([first, replace(second, predictions=(guess,))])
    for version in (document, verify(document, "ana", LAYERS)):
        assert cook(version).moments[1].position.vessel.utensil.name == "pan"


def test_a_food_is_not_what_it_goes_into():
    document = recipe("Boil the [rice]. Add[Result=pilaf] the [sauce].")
    assert [option.name for option in antecedents(document, Place(1, 2))] == ["rice"]
    circular = rechain(document, Place(1, 2), chain(document, "pilaf"), "this")
    circular = mark(circular, 1, Marked("IMPLICITINGREDIENT", 2, 3), 2)
    assert any("pilaf is used before it exists" in text for _, text in problems_of(cook(circular)))


def test_a_correction_brings_back_no_question_on_a_garbled_sentence(store):
    garbled = recipe("Chop[Tool=knife] the [apples]. Mix[Habitat=bowl] the [flour] and the [crÃ¨me].")
    correcting = opened(store, garbled)
    correcting.edit(with_role(correcting.document, 0, "Tool", "knife", "cleaver"), "a cleaver")
    reasons = {question.reason for question in store.questions(Filter(statuses=("dropped",)))}
    assert "its sentence has letters that could not be read" in reasons
    assert "a cleaver" in {question.answer for question in correcting.questions}
    assert not [question for question in correcting.questions if "Ã" in question.question + question.answer]
