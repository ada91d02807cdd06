# Plain text, not Markdown.
chart.scatter: "Scatter plot of << y >> against << x >>"
