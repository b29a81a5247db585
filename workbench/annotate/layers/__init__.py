"""One module for each layer after the tagger. Each states its decisions once, for fitting and for predicting."""
