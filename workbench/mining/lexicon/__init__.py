"""Bilingual lexicons from texts that are not translations of each other."""
