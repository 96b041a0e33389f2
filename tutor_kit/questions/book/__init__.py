"""Makes the book's questions from each page's TOML file and the module of mathematics beside it."""
