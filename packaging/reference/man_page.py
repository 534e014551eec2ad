"""One man page for a program and all of its commands."""

import re
from collections.abc import Iterable, Iterator

from .help_text import Command, Entry, entries_in

PROGRAMS = ("waypost", "waypostd", "waypostctl")


def escaped(text: str) -> str:
    for plain, roff in (("\\", r"\e"), ("-", r"\-"), ("~", r"\(ti"), ("'", r"\(aq")):
        text = text.replace(plain, roff)
    return re.sub(r"^\.", r"\\&.", text, flags=re.MULTILINE)


def listed(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        rest = "|".join(entry.choices) or entry.term.partition(" ")[2]
        yield ".TP"
        yield rf"\fB{escaped(', '.join(entry.names))}\fR {escaped(rest)}".rstrip()
        yield escaped(entry.meaning)


def command_section(command: Command, program: Command) -> Iterator[str]:
    yield f".SS {escaped(command.usage)}"
    yield escaped(command.summary)
    yield from listed(command.arguments)
    yield from listed(option for option in command.options if option not in program.options)


def man_page(program: Command, version: str) -> str:
    lines = [f'.TH {program.name.upper()} 1 "" "{version}"', ".nh", ".ad l"]
    lines += [".SH NAME", rf"{program.name} \- {escaped(program.summary.rstrip('.'))}"]
    lines += [".SH SYNOPSIS", escaped(program.usage)]
    lines += [".SH OPTIONS", *listed(program.arguments + program.options)]
    if program.footer:
        prose = re.split(r"\n  ", program.footer)[0]
        lines += [".SH DESCRIPTION", escaped(prose), *listed(entries_in(program.footer))]
    if program.commands:
        lines.append(".SH COMMANDS")
        for command in list(program.walk())[1:]:
            lines += command_section(command, program)
    others = ", ".join(rf"\fB{other}\fR(1)" for other in PROGRAMS if other != program.name)
    lines += [".SH SEE ALSO", others]
    return "\n".join(lines) + "\n"
