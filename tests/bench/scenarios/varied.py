"""Cached redirects from 300 agents and 500 referrers"""

from ..audience import varied_visits
from ..lab import Lab
from ..links import skewed
from ..nginx import AccessLog
from ..redirects import compare_redirects


def run(lab: Lab) -> None:
    compare_redirects(lab, varied_visits(skewed(lab.links)[:500_000]), logs=[AccessLog.OFF, AccessLog.ON])
