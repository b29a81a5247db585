"""The forms of a recipe’s questions. What is false comes from the kitchen."""
