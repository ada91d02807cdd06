"""QTI 2.1, for the systems that import it."""
