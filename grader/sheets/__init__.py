"""CSV files and workbooks in and out, as rows of text."""
