"""Marks and comments for a gradebook: in a file of ours, or in the instructor's own download."""
