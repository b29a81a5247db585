"""From words to Universal Dependencies, by spaCy or Stanza."""
