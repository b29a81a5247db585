"""The forms of a passage’s questions. What is false comes from who is who."""
