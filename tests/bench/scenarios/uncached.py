"""Redirects that miss the cache"""

from ..lab import Lab
from ..links import shuffled
from ..redirects import compare_redirects
from ..traffic import visits


def run(lab: Lab) -> None:
    # The smallest cache there is, and no link again until all the others have had their turn.
    compare_redirects(lab, visits(shuffled(lab.links)), settings=["cache.memory=1MB"])
