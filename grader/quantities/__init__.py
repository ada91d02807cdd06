"""The graph: each kind of quantity with its value, its routes and its known mistakes."""
