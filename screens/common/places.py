"""Everywhere that one can go. A new screen joins a section here, and the top of the app stays as it is."""

from typing import NamedTuple

from textual.binding import Binding, BindingType


class Place(NamedTuple):
    key: str
    name: str
    purpose: str
    action: str
    id: str

    @property
    def binding(self) -> Binding:
        return Binding(self.key, self.action, f"{self.name}: {self.purpose}", show=False, id=self.id)


# The first place of each section is its tab, and the menu leads to the others.
SECTIONS = (
    (
        Place("L", "Library", "your texts, and quizzes on them", "app.go('library')", "go.library"),
        Place("D", "Doubts", "confirm or correct doubtful predictions", "app.doubts", "go.doubts"),
        Place("S", "Statistics", "count the texts and their questions", "app.statistics", "go.statistics"),
    ),
    (
        Place("Q", "Questions", "search, export or release them all", "app.go('questions')", "go.questions"),
        Place("R", "Review", "score them, one at a time", "app.review", "go.review"),
        Place("M", "Means", "the mean scores from reviews", "app.means", "go.means"),
        Place("P", "Proposals", "a language model's corrections", "app.proposals", "go.proposals"),
        Place("V", "Judge", "test or fit the judge of quality", "app.judge", "go.judge"),
    ),
    (
        Place("T", "Studies", "have several people rate a sample", "app.go('studies')", "go.studies"),
        Place("W", "Write", "write your own questions about passages", "app.references", "go.references"),
        Place("C", "Compare", "set our questions against people's", "app.comparison", "go.comparison"),
    ),
    (Place("U", "Runs", "train and test models", "app.go('runs')", "go.runs"),),
    (Place("J", "Jobs", "work in the background, and its logs", "app.go('jobs')", "go.jobs"),),
)
MORE = Place("N", "More", "a menu of every screen", "app.more", "go.more")
TABS = (*(section[0] for section in SECTIONS), MORE)
PLACE_KEYS: list[BindingType] = [*(place.binding for section in SECTIONS for place in section), MORE.binding]
