"""Training and testing models, and their answers."""
