"""Runs clang-tidy from the project's root, and remembers each result.

Usage: tidy.py LLVM_VERSION BUILD_DIR FILE...

A result is filed under a hash of all that decides it: the source, every header that it really reads,
its flags, the configuration and the tool's version. The checkout's own path is left out of the hash,
so a fresh clone finds the results of any other.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path.cwd()
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "waypost" / "clang-tidy"
UNUSED_RESULT_LIFE_S = 30 * 24 * 3600
# GCC's precompiled headers, which clang can't read, and flags that change nothing that it finds.
DROPPED_FLAGS = re.compile(r" -Winvalid-pch| -include \S+/cmake_pch\.hxx\"?| -Werror(?= )| -o \S+")
FINDING_START = re.compile(r"^(?=\S+:\d+:\d+: (?:error|warning): )", re.MULTILINE)


@dataclass
class Unit:
    """A source file and how it is compiled."""

    source: Path
    arguments: list[str]
    reads: set[Path] = field(default_factory=set)  # empty if it can't be preprocessed


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def read_units(build_dir: Path) -> dict[Path, Unit]:
    entries = json.loads((build_dir / "compile_commands.json").read_text())
    units = (Unit(Path(e["file"]), shlex.split(DROPPED_FLAGS.sub("", e["command"]))) for e in entries)
    return {u.source: u for u in units if u.source.exists() and not u.source.is_relative_to(build_dir)}


class Tidy:
    def __init__(self, llvm_version: str, units: dict[Path, Unit], scratch: Path) -> None:
        self.program = f"clang-tidy-{llvm_version}"
        self.scratch = scratch
        self.database = scratch / "compile_commands.json"
        self.version = subprocess.check_output([self.program, "--version"], text=True).splitlines()[0]
        self._write_database(units)
        self._find_reads(f"clang-scan-deps-{llvm_version}", units)

    def _write_database(self, units: dict[Path, Unit]) -> None:
        # What moc writes is not ours to lint. With empty files in its place, lint needs no build.
        for source in units:
            (self.scratch / source.with_suffix(".moc").name).touch()
        stand_ins = ["-iquote", str(self.scratch)]
        entries = [
            {"directory": str(ROOT), "file": str(unit.source), "arguments": unit.arguments + stand_ins}
            for unit in units.values()
        ]
        self.database.write_text(json.dumps(entries))

    def _find_reads(self, scanner: str, units: dict[Path, Unit]) -> None:
        # A file that fails here fails in clang-tidy too, which says why.
        scan = subprocess.run(
            [scanner, "-format=experimental-full", f"-compilation-database={self.database}"],
            capture_output=True,
        )
        for scanned in json.loads(scan.stdout)["translation-units"]:
            for command in scanned["commands"]:
                reads = {Path(os.path.normpath(name)) for name in command["file-deps"]}
                units[Path(command["input-file"])].reads = {p for p in reads if p.parent != self.scratch}

    def _result_file(self, unit: Unit) -> Path:
        configs = {folder / ".clang-tidy" for folder in unit.source.parents if folder.is_relative_to(ROOT)}
        inputs = unit.reads | {config for config in configs if config.exists()}
        facts = [self.version, shlex.join(unit.arguments), *(f"{path} {digest(path)}" for path in inputs)]
        portable = sorted(fact.replace(str(ROOT), "") for fact in facts)
        return CACHE / hashlib.sha256("\n".join(portable).encode()).hexdigest()

    def findings(self, unit: Unit) -> str:
        result_file = self._result_file(unit)
        if result_file.exists():
            result_file.touch()
            return result_file.read_text()

        started = time.monotonic()
        run = subprocess.run(
            [self.program, "--quiet", "-p", self.scratch, unit.source], capture_output=True, text=True
        )
        print(f"clang-tidy {unit.source.relative_to(ROOT)} ({time.monotonic() - started:.0f} s)", flush=True)
        found = run.stdout.replace(f"{ROOT}/", "")
        if run.returncode != (1 if found else 0) or "Error parsing" in run.stderr:
            return f"{found}clang-tidy failed on {unit.source} with status {run.returncode}:\n{run.stderr}"
        if is_unchanged(unit):
            with tempfile.NamedTemporaryFile("w", dir=CACHE, delete=False) as draft:
                draft.write(found)
            os.replace(draft.name, result_file)
        return found


def is_unchanged(unit: Unit) -> bool:
    """Whether clang-tidy read what was hashed: someone may have saved a file in between."""
    ours = [path for path in unit.reads if path.is_relative_to(ROOT)]
    return bool(ours) and all(digest.__wrapped__(path) == digest(path) for path in ours)


def choose_units(files: list[Path], units: dict[Path, Unit]) -> tuple[list[Unit], list[Path]]:
    """Units that between them read all the files, and the files that none reads."""
    chosen = [units[file] for file in files if file in units]
    unread = []
    for file in files:
        if file in units or any(file in unit.reads for unit in chosen):
            continue
        readers = [unit for unit in units.values() if file in unit.reads]
        if readers:
            chosen.append(min(readers, key=lambda unit: len(unit.reads)))
        else:
            unread.append(file)
    return chosen, unread


def forget_unused_results() -> None:
    for result_file in CACHE.iterdir():
        if time.time() - result_file.stat().st_mtime > UNUSED_RESULT_LIFE_S:
            result_file.unlink(missing_ok=True)


def main(llvm_version: str, build_dir: str, *names: str) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    forget_unused_results()
    units = read_units(Path(build_dir))
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        tidy = Tidy(llvm_version, units, Path(scratch))
        chosen, unread = choose_units([ROOT / name for name in names], units)
        outputs = list(pool.map(tidy.findings, chosen))

    # A finding in a header comes once from every unit that reads it.
    findings = {finding for output in outputs for finding in FINDING_START.split(output) if finding}
    findings |= {f"{file.relative_to(ROOT)}: error: no target compiles this file\n" for file in unread}
    print("".join(sorted(findings)), end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
