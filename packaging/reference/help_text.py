"""Reads the --help that CLI11 prints, for a program and each of its commands."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass
class Entry:
    term: str  # such as "-a,--alias CODE"
    meaning: str

    @property
    def names(self) -> list[str]:
        return self.term.split()[0].split(",")

    @property
    def value(self) -> str:
        """What follows an option, or nothing for a flag."""
        return "".join(self.term.split()[1:2])

    @property
    def choices(self) -> list[str]:
        listed = re.search(r"\{(.+)\}", self.value)
        return listed[1].split(",") if listed else []


@dataclass
class Command:
    name: str  # such as "waypostctl domain add"
    summary: str
    usage: str
    arguments: list[Entry]
    options: list[Entry]
    commands: list[Self]
    footer: str

    def walk(self) -> Iterator[Self]:
        yield self
        for command in self.commands:
            yield from command.walk()


def output_of(program: Path, *words: str) -> str:
    # The help names the default data folder, which must not be that of whoever makes the package.
    return subprocess.check_output(
        [program.name, *words], executable=program, env={"HOME": "~"}, encoding="utf-8"
    )


def entries_in(block: str) -> list[Entry]:
    """A term is indented by two. Its meaning follows after a gap, or further indented on the next line."""
    entries = []
    for text in re.split(r"^  (?=\S)", block, flags=re.MULTILINE)[1:]:
        term, *meaning = re.split(r"\s{2,}", text.strip())
        entries.append(Entry(re.sub(r" REQUIRED$", "", term), " ".join(meaning)))
    return entries


def read_command(program: Path, *words: str) -> Command:
    name = " ".join([program.name, *words])
    head, *blocks = output_of(program, *words, "--help").strip().split("\n\n")
    summary, _, usage = head.partition("\nUsage: ")
    lists: dict[str, list[Entry]] = {"Positionals:": [], "Options:": [], "Subcommands:": []}
    footer = []
    for block in filter(None, map(str.strip, blocks)):
        heading = block.splitlines()[0]
        if heading in lists:
            lists[heading] = entries_in(block)
        else:
            footer.append(block)
    arguments, options, subcommands = lists.values()
    if not usage or not options:
        raise SystemExit(f'Found no usage or no options in "{name} --help". Has its layout changed?')
    commands = [read_command(program, *words, entry.names[0]) for entry in subcommands]
    return Command(name, summary, usage, arguments, options, commands, "\n\n".join(footer))
