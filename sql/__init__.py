"""The archive's schema, views and macros, and the named steps that commands run."""
