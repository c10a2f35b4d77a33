"""The command that analyses OCR errors."""
