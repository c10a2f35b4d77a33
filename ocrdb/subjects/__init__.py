"""Vocabularies, matching rows to documents, and people's decisions."""
