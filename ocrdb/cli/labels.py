"""Commands for subjects that people assign."""
