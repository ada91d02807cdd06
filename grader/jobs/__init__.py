"""Each whole job once: the public Python API."""
