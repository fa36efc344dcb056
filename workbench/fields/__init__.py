"""Ontologies, and the semantic vectors that tell a document's field."""
