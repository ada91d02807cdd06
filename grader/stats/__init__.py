"""Mathematics. No files, no words."""
