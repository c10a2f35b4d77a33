"""Full-text search that sees through OCR errors."""
