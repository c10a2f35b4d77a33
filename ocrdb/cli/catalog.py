"""The command that exports records."""
