"""Model selection on the graph: a study's data, its models, and the figures asked of them."""
