"""Draws boards. It is handed lines and stones, and knows no rules."""
