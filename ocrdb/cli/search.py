"""Commands that find documents."""
