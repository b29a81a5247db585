"""From words to Universal Dependencies, by spaCy or Stanza, and fetching their models."""
