"""The review page and the catalogue services: a thin layer over the API."""
