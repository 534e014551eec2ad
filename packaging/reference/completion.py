"""Bash completion of a program's commands, options and their choices."""

from collections.abc import Iterator
from shlex import quote
from string import Template

from .help_text import Command, Entry

# Bash gives "--format=csv" as three words.
SCRIPT = Template("""\
# Made from "$program --help".
_$program() {
    local -A words=(
        $words
    ) values=(
        $values
    )
    local command=$program option= word offer
    for word in "$${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $$option ]]; then
            [[ $$word == = ]] || option=
        elif [[ $${values["$$command $$word"]+known} ]]; then
            option=$$word
        elif [[ $${words["$$command $$word"]+known} ]]; then
            command+=" $$word"
        fi
    done

    if [[ $$option ]]; then
        offer=$${values["$$command $$option"]}
    else
        offer=$${words[$$command]}
    fi
    # Options only once a dash is typed, so that an argument still completes as a file.
    local unwanted='-*'
    [[ $$2 != -* ]] || unwanted=
    mapfile -t COMPREPLY < <(compgen -W "$$offer" -X "$$unwanted" -- "$$2")
}
complete -o default -F _$program $program
""")


def options_of(command: Command, program: Command) -> list[Entry]:
    """The program's own options may follow a command."""
    return command.options + [option for option in program.options if option not in command.options]


def word_rows(program: Command) -> Iterator[str]:
    for command in program.walk():
        words = [inner.name.split()[-1] for inner in command.commands]
        words += [option.names[-1] for option in options_of(command, program)]
        yield f"[{quote(command.name)}]={quote(' '.join(words))}"


def value_rows(program: Command) -> Iterator[str]:
    for command in program.walk():
        for option in options_of(command, program):
            for name in option.names if option.value else []:
                yield f"[{quote(f'{command.name} {name}')}]={quote(' '.join(option.choices))}"


def bash_completion(program: Command) -> str:
    rows = "\n        ".join
    return SCRIPT.substitute(
        program=program.name, words=rows(word_rows(program)), values=rows(value_rows(program))
    )
