"""Folds, measures and the review queue."""
