"""Moodle: Cloze questions out, the Responses report back."""
