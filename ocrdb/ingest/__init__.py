"""Finds files, reads their pages on workers and writes them to the archive in batches."""
