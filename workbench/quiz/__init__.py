"""The forms of a question other than the open one, and sheets of questions for a class."""
