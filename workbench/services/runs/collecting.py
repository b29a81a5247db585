"""Taking a run's answers into the store."""

from collections.abc import Mapping
from statistics import fmean

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Reply
from workbench.corpus.run import Answered
from workbench.corpus.text import counted
from workbench.qa.folder import Ask, RunFolder
from workbench.qa.matching import Scores, as_answer
from workbench.qa.scoring import score
from workbench.services import chatting
from workbench.store.store import Tables


def collect(store: Tables, name: str, folder: RunFolder, replies: Mapping[Ask, Reply]) -> str:
    """Says how it went. The run stays unfinished while a batch has replies to come."""
    run, answers, calls = store.runs.get(name), folder.answers(), chatting.counts(replies.values())
    if missing := len(set(folder.asks) - answers.keys() - replies.keys()):
        raise WorkbenchError(f"its processes ended with {missing:,} answers still to give; `qa resume {name}` goes on")
    if replies:
        store.runs.note(run.number, {"calls": calls})
    if calls["pending"]:
        return f"it waits for {counted(calls['pending'], 'answer')}"
    answers |= {ask: as_answer(reply.text, folder.pair(*ask)[1]) for ask, reply in replies.items() if reply.is_answered}
    answered = []
    for n, example in enumerate(folder.tests):
        outcome = "answered" if (n, True) in answers else replies[n, True].outcome
        floors = answers.get((n, False)), run.facts["most_frequent"][example.family]
        answered.append(Answered(example, answers.get((n, True), ""), *floors, outcome))
    scores = [score(result.example, result.answer) for result in answered if result.is_scored]
    if not scores:
        raise WorkbenchError(f"no question was answered ({chatting.counts_in_words(calls)}): {replies[0, True].error}")
    means = Scores(*(100 * fmean(column) for column in zip(*scores, strict=True)))
    store.runs.set_answers(run.number, answered, means._asdict())
    summary = f"exact match {means.exact:.1f} and F1 {means.f1:.1f}, on {len(scores):,} questions"
    return f"{summary} (calls: {chatting.counts_in_words(calls)})" if replies else summary
