"""Whole-sentence drafts: statistical, neural, or from the translator's own language model."""
