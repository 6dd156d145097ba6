"""The built-in terms, one idea to a file. Each uses only what a user's own file can use."""
