"""Model selection. Begin at `study.Study`. Only `methods` and `drawing` load without numpy."""
