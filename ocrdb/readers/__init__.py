"""A file in, plain typed pages or rows out. Readers know nothing of the database."""
