"""The `rollwrite` command. Each subcommand is a module."""
