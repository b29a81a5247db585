"""Short passages, and questions that go with them."""

TITLE = "The Mill"
FIRST = "In 1820, Martha Quill built a mill beside the river. The wheel was designed by Samuel Finch."
SECOND = "The mill closed because the river had dried up."
PORTUGUESE = "Em 1755, um terramoto destruiu a cidade. O rei não voltou ao palácio."
ASKED = [
    {"question": "When was the mill built?", "answer": "1820"},
    {"question": "Who built a mill?", "answer": "Martha"},
]
