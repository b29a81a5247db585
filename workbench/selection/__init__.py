"""Which of the proposed questions to keep: the judge, and choosing a varied set."""
