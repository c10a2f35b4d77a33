"""Page preparation and the OCR engines. They know nothing of the database."""
