"""Builds the book from the lessons, and keeps the lessons true. Run it through scripts/book."""
