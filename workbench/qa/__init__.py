"""Training models to answer questions, and testing them (section 6 of Tu, Rim and Pustejovsky)."""
