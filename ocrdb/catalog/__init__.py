"""Catalogue records in and out."""
