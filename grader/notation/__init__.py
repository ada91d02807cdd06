"""Text to numbers and formulas, and back."""
