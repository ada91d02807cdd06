"""Drawing, screening and storing a quiz's variants."""
