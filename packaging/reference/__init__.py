"""A program's man page and Bash completion, made from its own --help."""
