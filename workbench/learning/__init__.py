"""The small networks that the annotator and the kitchen fit."""
