"""Durable single creates, 64 clients, with a webhook and without"""

from ..lab import ENGINES, Lab
from ..report import print_comparison
from ..rounds import interleave
from ..waypost import creates
from ..webhook import ALLOW_LOOPBACK, Webhook


def compare(lab: Lab, engine: str) -> None:
    with (
        lab.receiver() as receiver,
        lab.empty_waypost(engine, f"{engine}, a webhook", ALLOW_LOOPBACK) as notifying,
        lab.empty_waypost(engine, f"{engine}, none") as plain,
    ):
        webhook = Webhook(notifying, receiver)
        results = interleave(lab, dict.fromkeys((notifying, plain), creates()))
        print_comparison(results, notifying, by_the_clock=True)
        webhook.wait_until_drained()
        print(f"\n{webhook.check_arrivals(sum(1 for _ in notifying.stored_links()))}\n")


def run(lab: Lab) -> None:
    for engine in ENGINES:
        compare(lab, engine)
