"""A large export of another shortener, and SQLite alone as the baseline for taking it in."""

import contextlib
import csv
import random
import sqlite3
import string
import time
from pathlib import Path

from .links import WORDS, destinations

COLUMNS = ("createdAt", "shortCode", "longUrl", "title", "tags", "visits")
FIRST_SECOND = 1_600_000_000


def write_archive(path: Path, count: int) -> None:
    """As Shlink writes it, with codes in no order. Half the links have a title, and a quarter a tag."""
    chance = random.Random(5)
    letters = string.ascii_letters + string.digits
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(COLUMNS)
        for number, url in enumerate(destinations(count)):
            created = time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime(FIRST_SECOND + 100 * number))
            title = " ".join(chance.sample(WORDS, 3)).capitalize() if number % 2 else ""
            tag = f"campaign-{int(chance.paretovariate(0.7)) % 200}" if number % 4 == 0 else ""
            clicks = int(chance.paretovariate(1)) - 1
            rows.writerow((created, "".join(chance.choices(letters, k=9)), url, title, tag, clicks))


class PlainTable:
    """The same rows in one table with one index, written in one transaction."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def _connect(self) -> contextlib.closing[sqlite3.Connection]:
        return contextlib.closing(sqlite3.connect(self._path))

    def load(self, archive: Path) -> None:
        with self._connect() as database, archive.open(newline="") as file:
            database.execute("CREATE TABLE links (created, code UNIQUE, url, title, tags, clicks)")
            rows = csv.reader(file)
            next(rows)
            database.executemany("INSERT INTO links VALUES (?, ?, ?, ?, ?, ?)", rows)
            database.commit()

    def dump(self, target: Path) -> None:
        with self._connect() as database, target.open("w", newline="") as file:
            csv.writer(file).writerows(database.execute("SELECT * FROM links"))

    def search(self, text: str) -> list[str]:
        """The codes of the newest 50."""
        with self._connect() as database:
            query = "SELECT code FROM links WHERE code LIKE ?1 OR url LIKE ?1 OR title LIKE ?1"
            rows = database.execute(f"{query} ORDER BY rowid DESC LIMIT 50", (f"%{text}%",))
            return [code for code, in rows]

    def sample(self, count: int) -> list[tuple[str, str]]:
        """Codes and destinations."""
        with self._connect() as database:
            return list(database.execute("SELECT code, url FROM links ORDER BY random() LIMIT ?", (count,)))


def add_history(database_file: Path, days: int) -> None:
    """In a stopped server's file, repeats the busiest links' last hour of clicks for each hour before."""
    with contextlib.closing(sqlite3.connect(database_file)) as database:
        [(last,)] = database.execute("SELECT max(start) FROM click_periods")
        query = "SELECT link_id, counts FROM click_tallies WHERE start = ? ORDER BY length(counts) DESC"
        tallies = sorted(database.execute(query, (last,)).fetchmany(300))
        for hours in range(2, 24 * days):
            start = last - hours * 3_600_000
            database.execute("INSERT INTO click_periods VALUES (?)", (start,))
            for link, counts in tallies:
                for quarter in range(last // 900_000, last // 900_000 + 4):
                    counts = counts.replace(f" t{quarter}\n", f" t{quarter - 4 * hours}\n")
                database.execute("INSERT INTO click_tallies VALUES (?, ?, ?)", (start, link, counts))
        database.commit()
