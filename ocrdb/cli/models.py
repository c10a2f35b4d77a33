"""Commands that train and apply classifiers."""
