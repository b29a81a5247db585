"""The sheets of a store's handouts, and what a teacher should know before printing them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from workbench.corpus.text import counted
from workbench.formats.handouts.sheet import Sheet
from workbench.quiz.candidates import Candidate
from workbench.quiz.picking import Slot
from workbench.quiz.sheets import FormTally, sheets, titled
from workbench.services.candidates import Candidates
from workbench.services.handouts import Handout
from workbench.store import Filter
from workbench.store.store import Tables


def stored_sheets(
    store: Tables, chosen: Filter, wishes: Mapping[str, Any], is_online: bool, tally: FormTally, warnings: list[str]
) -> list[Sheet]:
    """`wishes` are fields of `Setup`, which take the place of each handout's own."""
    listings, written = store.library.page(replace(chosen, text="")), list[Sheet]()
    for listing in listings:
        handout = Handout(store, Candidates(store, store.library.get(listing.id)), chosen)
        notes: list[str] = []
        slots = _slots(store, handout, chosen, wishes, notes)
        warnings += [f"{listing.title}: {note}" for note in (*notes, *_out_of_date(handout, slots))]
        title = titled(wishes.get("title", ""), handout.setup.title or listing.title, len(listings) > 1)
        setup = replace(handout.setup, **{**wishes, "title": title})
        has_picks = any(pick.is_picked for pick in handout.picks.values())
        if not has_picks and "kept" in chosen.statuses and 0 < len(slots) < setup.count:
            tally.short += 1
        printed = {slot.candidate.id: slot.candidate for slot in slots}
        tally.offer([*({c.id: c for c in handout.offered} | printed).values()], handout.picker.shapes)
        written += sheets(handout.document, slots, handout.picker, setup, tally, is_online)
    return written


def _slots(store: Tables, handout: Handout, chosen: Filter, wishes: Mapping[str, Any], notes: list[str]) -> list[Slot]:
    """The picked questions, or else the best. Those that came with the document go first, where they are asked for."""
    setup = replace(handout.setup, **wishes)
    picked = _picked(store, handout, chosen, notes)
    on_the_sheet = {slot.pick.question for slot in picked or ()}
    came_with_it = [Candidate.of(q) for q in handout.questions if q.status == "human" and q.id not in on_the_sheet]
    first = [handout.picker.as_picked(c, handout.pick_of(c)) for c in came_with_it[: setup.count]]
    if "form" in wishes:
        first = handout.picker.reformed(first, setup)
    if picked is None:
        room = setup.count - len(first)
        return first + (handout.set_up([], replace(setup, count=room)) if room else [])
    if picked and "count" in wishes and not first:
        notes.append("--best changes nothing, since its questions were picked in the app")
    if not picked or not wishes.keys() & {"form", "level"}:
        return first + picked
    if "level" in wishes and not any(slot.pick.is_suggested for slot in picked):
        notes.append("--level changes nothing, since every question was picked by hand")
    if wishes.get("form", "mixed") != "mixed":
        picked = [slot._replace(pick=slot.pick._replace(is_form_chosen=False)) for slot in picked]
    elif setup == replace(setup, form=handout.setup.form, level=handout.setup.level):
        return first + picked
    return first + handout.set_up(picked, replace(setup, count=len(picked)), changes_form="form" in wishes)


def _picked(store: Tables, handout: Handout, chosen: Filter, notes: list[str]) -> list[Slot] | None:
    """None if nobody has picked any. A picked question counts as kept, whatever the rules now make of it."""
    if not any(pick.is_picked for pick in handout.picks.values()):
        return None
    slots = handout.slots
    if chosen.statuses and "kept" not in chosen.statuses:
        return [slot for slot in slots if slot.candidate.stored.status in chosen.statuses] or None
    passing = {
        question.id for question in store.questions(replace(chosen, documents=(handout.document.id,), statuses=()))
    }
    passed = [slot for slot in slots if slot.pick.question in passing]
    if len(passed) < len(slots):
        notes.append(f"the filters left out {counted(len(slots) - len(passed), 'picked question')}")
    return passed


def _out_of_date(handout: Handout, slots: list[Slot]) -> Iterator[str]:
    for slot in slots:
        candidate, wording = slot.candidate, slot.open_form.question
        if candidate.retired or slot.is_doubtful:
            yield f"check the answer to “{wording}”, since {candidate.retired or 'the rules have changed it'}"
        elif candidate.has_a_new_answer and slot.open_form.answer == candidate.question.answer:
            yield f"“{wording}” now has the answer “{candidate.question.answer}”, not “{candidate.stored.answer}”"
    printed = {slot.candidate.id for slot in slots}
    for candidate in handout.offered:
        if candidate.is_doubtful and candidate.id not in printed and not handout.picks:
            yield f"left off the accepted “{candidate.question.question}”, since {candidate.retired}"
