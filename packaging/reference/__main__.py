"""Writes PROGRAM.1.gz and PROGRAM.bash into a folder."""

import argparse
import gzip
from pathlib import Path

from .completion import bash_completion
from .help_text import output_of, read_command
from .man_page import man_page

parser = argparse.ArgumentParser(prog="reference", description=__doc__)
parser.add_argument("program", type=Path)
parser.add_argument("folder", type=Path)
arguments = parser.parse_args()

program = read_command(arguments.program)
page = man_page(program, version=output_of(arguments.program, "--version").strip())
arguments.folder.mkdir(parents=True, exist_ok=True)
(arguments.folder / f"{program.name}.1.gz").write_bytes(gzip.compress(page.encode(), mtime=0))
(arguments.folder / f"{program.name}.bash").write_text(bash_completion(program), "utf-8")
