"""The built-in engine: a phrase-based decoder over the corpus index."""
