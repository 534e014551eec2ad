"""Each module here is one benchmark: its name selects it, its docstring is its title, and it has
`run(lab: Lab) -> None`, which prints a table and raises CheckFailed if the work was not done right."""
