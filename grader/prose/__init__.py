"""Author's text: Jinja, then Markdown with LaTeX, then HTML or plain text."""
