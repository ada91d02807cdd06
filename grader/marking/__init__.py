"""From one student's typed answers to verdicts."""
