"""Cached redirects, 64 connections"""

from ..lab import Lab
from ..links import skewed
from ..nginx import AccessLog
from ..redirects import compare_redirects
from ..traffic import visits


def run(lab: Lab) -> None:
    compare_redirects(lab, visits(skewed(lab.links)), logs=list(AccessLog))
