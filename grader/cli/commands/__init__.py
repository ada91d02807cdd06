"""One file to a command, named like it. Each imports what it needs when it runs."""
