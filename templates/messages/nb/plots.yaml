# Plain text, not Markdown.
chart.scatter: "Spredningsplott av << y >> mot << x >>"
