"""The dialogs that make each kind of edit, and the words in which it is recorded."""

from collections.abc import Callable, Collection
from functools import partial
from typing import cast

from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from workbench.corpus import LAYERS, Document, WorkbenchError
from workbench.corpus.question import DOUBTFUL
from workbench.corpus.sentence import DONE, NOT_DONE, Argument
from workbench.corpus.text import counted
from workbench.editing import chains, choices, mentions, predicates, state
from workbench.editing.checks import problems_of
from workbench.editing.choices import Option
from workbench.editing.facts import HIDDEN, Fact, Stop, is_unused, read_as, stops_of
from workbench.editing.places import EVENT, Marked, Place, marked_in, sentences_of, words_of
from workbench.editing.revising import confirm, is_a_guess, rule, verify
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.verbs import rulings_on

from ..common.dialogs import Form
from ..widgets.fields import Choice
from ..widgets.text import plain
from ..widgets.words import WordsField
from .contents import ContentsDialog
from .lines import plainly
from .picker import Picker

_SEMANTIC = ("frames", "roles")
_MOODS = {"": "as the words say", DONE: "does it", NOT_DONE: "need not do it"}
# What a hidden role is called in the history, and what its dialog asks.
_ROLES = {
    "Drop": ("hidden ingredient", "What food does {} add or use?"),
    "Shadow": ("implied ingredient", "What does {} bring with it?"),
    "Tool": ("tool", "What is the tool of {}?"),
    "Habitat": ("place", "Where does {} happen?"),
    "Result": ("result", "What is the food called after {}?"),
}


def _argument(fact: Fact) -> Argument:
    return Argument(fact.key, fact.start, fact.end)


_Saving = Callable[[Document, str], None]


class Edits:
    """Of one event as it now stands. `save`, or `vouch` for a confirmation, takes the recipe and what was done."""

    def __init__(self, kitchen: Kitchen, stop: Stop, save: _Saving, vouch: _Saving) -> None:
        self._kitchen, self._document, self._stop = kitchen, kitchen.document, stop
        self._save, self._vouch = save, vouch
        self._sentence, self._place = sentences_of(kitchen.document)[stop.sentence], stop.place
        self._verb = f"“{self._sentence.tokens[self._place.token].form}”"

    def change(self, fact: Fact) -> Screen[None]:
        if fact.sort == "state":
            return self.contents()
        if fact.sort == "hidden":
            return self.hidden(fact.key, fact.value)
        if fact.sort == "frame":
            return self.frame()
        return self.role(fact) if fact.sort == "role" else self.mention(fact)

    def addition(self, show: Callable[[Screen[None]], None]) -> Picker:
        options = [Option("mention or action", "mention", "words of this sentence")]
        if self._stop.event is not None:
            notes = {"Drop": "a food that it adds or uses", "Shadow": "what it brings in, as the water in “boil”"}
            options += [Option(plainly(title), key, notes.get(key, "")) for key, title in HIDDEN.items()]
            options.append(Option("semantic role", "role"))

        def accept(option: Option) -> None:
            others = {"mention": self.mention, "role": self.role}
            show(self.hidden(option.chain, "") if option.chain in HIDDEN else others[option.chain](None))

        return Picker("Add", options, accept, takes_new=False)

    def hidden(self, key: str, old: str) -> Picker:
        """`old` is the chain that the new one replaces. It may be only a guess, which the kitchen never used."""
        written, hidden = chains.uses_of(self._document, "" if is_unused(self._kitchen, self._stop, old) else old)
        later, others = sum(place > self._place for place in hidden), len(hidden) - 1
        scopes = {"this": "this action"}
        if later:
            scopes["later"] = f"and {later} later"
        if others > later:
            scopes["all"] = f"all {others + 1} that have it"
        # A result that the text never names is only renamed, so what uses it must follow.
        scope = Choice(scopes, "later" if key == "Result" and not written else "this")

        def accept(option: Option) -> None:
            self._set_hidden(key, old, option, cast("chains.Scope", scope.value))

        now = read_as(self._kitchen, self._stop, key, old)
        title = _ROLES[key][1].format(self._verb) + (f" Now: {now}" if now else "")
        return Picker(
            title, choices.fillers(self._kitchen, self._stop, key), accept, scope=scope if others > 0 else None
        )

    def _set_hidden(self, key: str, old: str, option: Option, scope: chains.Scope) -> None:
        document = mentions.as_event(self._document, self._place)
        new = option.chain or chains.new_chain(document, self._place, option.name)
        edited = chains.set_hidden(document, self._place, key, old, new, scope)
        was = read_as(self._kitchen, self._stop, key, old, option.name)
        change = option.name if was in ("", option.name) else f"{was} → {option.name}"
        self._save(edited, f"{_ROLES[key][0]} of {self._verb}: {change}")

    def contents(self) -> ContentsDialog:
        if (moment := self._stop.moment) is None:
            raise WorkbenchError("This word is not read as an action, so it has no food. Enter on it can change that.")

        title = f"What does the food hold after {self._verb}?"
        return ContentsDialog(title, self._kitchen, moment, partial(self._hold, moment))

    def _hold(self, moment: Moment, lines: Collection[int], new: Collection[str]) -> None:
        edited = state.holding(self._kitchen, self._place, moment, lines, new)
        if change := state.change_in_words(self._kitchen, moment, lines, new):
            self._save(edited, f"contents of {self._verb}: {change}")
        else:
            self._vouch(edited, f"confirmed the contents of {self._verb}")

    def food(self) -> Picker:
        """One that the steps have had becomes a hidden ingredient. Any other is put straight into the food."""

        def accept(option: Option) -> None:
            if option.chain or (moment := self._stop.moment) is None:
                self._set_hidden("Drop", "", option, "this")
            else:
                lines, new = state.lines_named(self._kitchen, moment, state.foods_named(option.name))
                self._hold(moment, lines.union(moment.lines), new)

        return Picker(_ROLES["Drop"][1].format(self._verb), choices.fillers(self._kitchen, self._stop, "Drop"), accept)

    def mention(self, fact: Fact | None) -> Form:
        taken = {n for marked in marked_in(self._sentence.tokens) for n in range(marked.start, marked.end)}
        free = next((n for n in range(self._place.token + 1, len(self._sentence.tokens)) if n not in taken), 0)
        words = WordsField(self._sentence, *((fact.start, fact.end) if fact else (free, free + 1)))
        kinds = {label: plainly(name) for label, name in mentions.LABELS.items()}
        kind, token = Choice(kinds, fact.key if fact else ""), self._sentence.tokens[words.start]
        verbs = [stop.event for stop in stops_of(self._kitchen) if stop.sentence == self._stop.sentence]
        events = {"": "no action"} | {str(n): self._sentence.tokens[n].form for n in verbs if n is not None}
        links = (token.participant_of, token.result_of) if fact else (self._stop.event, None)
        participant, result = (Choice(events, str(link)) for link in links)

        rulings = rulings_on(self._sentence, words.start)
        mood = Choice(_MOODS, next((ruling for ruling in rulings if ruling in _MOODS), ""))

        def accept() -> None:
            new, number = Marked(kind.value, words.start, words.end), self._stop.sentence
            edited = mentions.mark(self._document, number, new, fact.start if fact else None)
            summary = f"“{words_of(self._sentence, new.start, new.end)}” as {kinds[new.label]}"
            if new.label != EVENT:
                chosen = [int(field.value) if field.value else None for field in (participant, result)]
                edited = mentions.link(edited, Place(number, new.start), *chosen)
                if participant.value:
                    summary += f", in “{events[participant.value]}”"
                if result.value:
                    summary += f", the result of “{events[result.value]}”"
            elif fact and fact.sort == "event":
                edited = rule(edited, Place(number, new.start), mood.value, instead_of=_MOODS)
                if mood.value:
                    summary += f", {mood.value}"
            self._save(edited, summary)

        fields: dict[str, Widget] = {"Words": words, "Kind": kind}
        fields |= {"The cook": mood} if fact and fact.sort == "event" else {"Part of": participant, "Result of": result}
        return Form(f"Change “{fact.text}”" if fact else "Mark a mention or an action", fields, accept)

    def sameness(self, fact: Fact) -> Picker:
        place = Place(self._stop.sentence, fact.start)
        written, hidden = chains.uses_of(self._document, self._sentence.tokens[fact.start].chain)
        uses = [*written, *hidden]
        later = sum(use > place for use in uses)
        scopes = {"later": f"this and {counted(later, 'later use')}"} if later else {}
        scopes["this"] = "this mention"
        if len(uses) > later + 1:
            scopes["all"] = f"all {len(uses)} (merge)"
        scope = Choice(scopes, "later")

        def accept(option: Option) -> None:
            chain = option.chain or chains.new_chain(self._document, place, option.name)
            edited = chains.rechain(self._document, place, chain, cast("chains.Scope", scope.value))
            thing = f"the {option.name}" if option.chain else "a thing of its own"
            self._save(edited, f"“{fact.text}” is {thing}")

        options = choices.antecedents(self._document, place)
        options.insert(min(len(options), 3), Option(fact.text, "", "a thing of its own (split)"))
        return Picker(f"“{fact.text}” is the same thing as", options, accept, scope=scope if len(scopes) > 1 else None)

    def frame(self) -> Picker:
        def accept(option: Option) -> None:
            name = option.chain or predicates.frame_name(option.name)
            self._save(predicates.set_frame(self._document, self._place, name), f"frame of {self._verb}: {name}")

        return Picker(f"The frame of {self._verb}", choices.frames(self._document, self._stop), accept)

    def role(self, fact: Fact | None) -> Form:
        after = min(self._place.token + 1, len(self._sentence.tokens) - 1)
        words = WordsField(self._sentence, *((fact.start, fact.end) if fact else (after, after + 1)))
        role = Choice([*predicates.ROLES, fact.key], fact.key) if fact else Choice(predicates.ROLES, "")

        def accept() -> None:
            new = Argument(role.value, words.start, words.end)
            edited = predicates.set_argument(self._document, self._place, _argument(fact) if fact else None, new)
            self._save(edited, f"{new.role} of {self._verb}: “{words_of(self._sentence, new.start, new.end)}”")

        return Form(f"A semantic role of {self._verb}", {"Words": words, "Role": role}, accept)

    def remove(self, fact: Fact) -> None:
        if fact.is_inferred:
            edited = rule(mentions.as_event(self._document, self._place), self._place, f"{fact.key}=")
            self._save(edited, f"{self._verb} has no {plainly(fact.title)}")
            return
        if fact.sort == "event":
            edited = mentions.deny_event(self._document, self._place)
        elif not fact.value:
            raise WorkbenchError("That is not in the annotation, so there is nothing to remove.")
        elif fact.sort == "state":
            edited = state.unruled(self._document, self._place)
        elif fact.sort == "hidden":
            edited = chains.set_hidden(self._document, self._place, fact.key, fact.value, "")
        elif fact.sort == "frame":
            edited = predicates.set_frame(self._document, self._place, "")
        elif fact.sort == "role":
            edited = predicates.set_argument(self._document, self._place, _argument(fact), None)
        else:
            edited = mentions.unmark(self._document, Place(self._stop.sentence, fact.start))
        self._save(edited, f"removed the {self._described(fact)}")

    def confirm(self, fact: Fact) -> None:
        moment = self._stop.moment
        if moment and fact.sort == "state":
            edited = state.holding(self._kitchen, self._place, moment, moment.lines)
        elif moment and fact.is_inferred:
            edited = state.with_inferred_confirmed(self._document, self._place, moment, fact.key)
        else:
            edited = confirm(self._document, self._stop.sentence, fact.unconfirmed)
        self._vouch(edited, f"confirmed the {self._described(fact)}")

    def _described(self, fact: Fact) -> str:
        if fact.sort == "state":
            return f"contents of {self._verb}"
        name = f"{plainly(fact.title)} “{fact.text or ', '.join(fact.inferred) or fact.note}”"
        return name if fact.sort in ("event", "mention") else f"{name} of {self._verb}"

    def verification(self, author: str) -> Form:
        predictions = [prediction for sentence in sentences_of(self._document) for prediction in sentence.predictions]
        left = [prediction for prediction in predictions if prediction.layer not in _SEMANTIC]
        guesses, doubts = sum(map(is_a_guess, left)), sum(p.confidence < DOUBTFUL for p in left)
        outlook = f"{counted(doubts - guesses, 'doubtful prediction')} (marked ?) will count as right, like the state."
        if guesses:
            outlook += f" Weak guesses at hidden roles will be removed: {guesses}."
        outlook += f" The checker lists {counted(len(problems_of(self._kitchen)), 'problem')}."
        layers = Choice({"cooking": "the cooking roles", "all": "frames and semantic roles too"}, "cooking")

        def accept() -> None:
            chosen = [layer for layer in LAYERS if layers.value == "all" or layer not in _SEMANTIC]
            self._vouch(verify(self._document, author, chosen), "verified the recipe")

        fields: dict[str, Widget] = {"I have read": layers} if set(_SEMANTIC) & set(self._document.predicted) else {}
        return Form("Mark the recipe as verified", {**fields, "": Static(plain(outlook), classes="value")}, accept)
