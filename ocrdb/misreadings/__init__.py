"""Finds which terms are OCR errors, and of what."""
