"""The `ossicle` command: one thin module for each subcommand."""
