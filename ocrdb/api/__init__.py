"""connect() and the verbs."""
