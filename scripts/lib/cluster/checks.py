"""Conditions that must hold, or come to hold, for the work to go on."""

import time
from collections.abc import Callable


class CheckFailed(Exception):
    pass


def check(holds: bool, otherwise: str) -> None:
    if not holds:
        raise CheckFailed(otherwise)


def wait_until(condition: Callable[[], bool], what: str, every_s: float = 0.02) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        check(time.monotonic() < deadline, f"Gave up waiting for {what}.")
        time.sleep(every_s)
