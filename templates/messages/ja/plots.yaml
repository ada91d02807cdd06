# Plain text, not Markdown.
chart.scatter: "横軸が<< x >>、縦軸が<< y >>の散布図"
