"""Commands that measure classifiers."""
