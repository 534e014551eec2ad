"""The links that are served, and how often each is asked for. Every run gets the same."""

import random
from collections.abc import Sequence
from typing import NamedTuple

WORDS = "news blog 2027 guide product release notes spring sale docs video how-to report team event".split()


class Link(NamedTuple):
    code: str
    destination: str


def destinations(count: int) -> list[str]:
    """Of about 80 bytes on average, a third of them with campaign parameters."""
    chance = random.Random(1)

    def one(number: int) -> str:
        path = "/".join("-".join(chance.sample(WORDS, 3)) for _ in range(chance.randint(1, 3)))
        query = f"?utm_source=newsletter&utm_campaign={chance.choice(WORDS)}" if number % 3 == 0 else ""
        return f"https://www{chance.randrange(500)}.example.org/{path}/{number}{query}"

    return [one(number) for number in range(count)]


def shuffled(links: Sequence[Link]) -> list[Link]:
    return random.Random(2).sample(links, len(links))


def skewed(links: Sequence[Link]) -> list[Link]:
    """A million visits by Zipf's law: the nth most popular link gets 1/n of the first one's."""
    weights = [1 / rank for rank in range(1, len(links) + 1)]
    return random.Random(3).choices(shuffled(links), weights, k=1_000_000)
