"""Cached redirects, a new connection for each"""

from ..lab import Lab
from ..links import skewed
from ..redirects import compare_redirects
from ..traffic import visits


def run(lab: Lab) -> None:
    compare_redirects(lab, visits(skewed(lab.links), {"Connection": "close"}))
