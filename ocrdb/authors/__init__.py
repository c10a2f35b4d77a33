"""Tags titles, authors, affiliations and abstracts on title pages."""
