"""What each word after scripts/cluster does. A docstring is its help, and a result its exit status."""

import shlex
from argparse import Namespace

from .checks import CheckFailed, check
from .fleet import Fleet
from .machine import HOST
from .mail import Behaviour
from .service import Service
from .traffic import Traffic


def existing(arguments: Namespace) -> Fleet:
    if fleet := Fleet.find(arguments.dir):
        return fleet
    raise CheckFailed(f"There is no cluster in {arguments.dir}. Start one with: scripts/cluster up")


def describe(service: Service) -> str:
    if not (pid := service.pid()):
        return "stopped"
    try:
        condition = service.condition()
    except (OSError, CheckFailed):
        condition = "not answering"
    return ", ".join(filter(None, [f"running as process {pid}", condition]))


def printable(text: object) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def print_status(fleet: Fleet) -> None:
    for service in fleet.services:
        print(f"{service.name:9}{service.address:17}{describe(service)}")
    console = [str(fleet.programs / "waypost"), "--data-dir", str(fleet.console_folder)]
    ctl = [str(fleet.programs / "waypostctl"), "--data-dir", str(fleet.nodes[0].folder), "replication"]
    print(
        f"""
Short links   {fleet.url}
With TLS      https://{HOST}:{fleet.haproxy.tls_port}, signed by {fleet.haproxy.certificate}
Admin key     {fleet.plan.admin_key}
HAProxy       http://{HOST}:{fleet.haproxy.stats_port}
Logs          {fleet.home}

Open the console, which joins the fleet as one more node:
    {shlex.join(console)}
Or ask from the command line:
    {shlex.join(ctl)}"""
    )


def up(arguments: Namespace) -> int:
    """start the fleet, or those of its services that have stopped"""
    earlier = Fleet.find(arguments.dir)
    settings = dict(arguments.set)
    if earlier and settings:
        check(settings == earlier.plan.settings, "The cluster has other settings. Run `down` first.")
    fleet = earlier or Fleet.create(arguments.dir, arguments.programs, settings, arguments.port)
    try:
        for service in fleet.services:
            service.start()
        if not earlier:
            fleet.give_admin_an_address()
    except BaseException:
        if earlier:
            fleet.stop()  # its links are kept
        else:
            fleet.remove()
        raise
    print_status(fleet)
    print("\nThen try `scripts/cluster traffic`, and see --help for what to break meanwhile.")
    return 0


def down(arguments: Namespace) -> int:
    """stop the fleet, and delete its links and logs"""
    if fleet := Fleet.find(arguments.dir):
        fleet.remove()
    print("The cluster is down." if fleet else f"There is no cluster in {arguments.dir}.")
    return 0


def status(arguments: Namespace) -> int:
    """show each service and how to reach the fleet; fails unless all of them run"""
    fleet = existing(arguments)
    print_status(fleet)
    return 0 if all(service.pid() for service in fleet.services) else 1


def traffic(arguments: Namespace) -> int:
    """send visits, creates, edits and a scan for unknown codes; fails on a 5xx or a missing answer"""
    return 1 if Traffic(existing(arguments)).run(arguments.rate, arguments.seconds) else 0


def pause_replica(arguments: Namespace) -> int:
    """stop the replica's replay, so that it falls behind"""
    existing(arguments).replica.pause()
    print("The replica is paused. It falls behind with the next write.")
    return 0


def resume_replica(arguments: Namespace) -> int:
    """let the replica catch up"""
    existing(arguments).replica.resume()
    print("The replica is replaying again.")
    return 0


def mail(arguments: Namespace) -> int:
    """list the mails that the sink has received, oldest first"""
    mails = existing(arguments).mail.received()
    for one in mails:
        print(f"{printable(one['Date'])}  {printable(one['To'])}  {printable(one['Subject'])}")
        if arguments.text:
            print("".join(f"    {printable(line)}\n" for line in one.get_content().splitlines()))
    print(f"Mails received: {len(mails):,}")
    return 0


def fail_mail(arguments: Namespace) -> int:
    """make the mail sink refuse each mail with a 451, which is retried"""
    behaviour = Behaviour.REJECT if arguments.for_good else Behaviour.DEFER
    existing(arguments).mail.behave(behaviour)
    print(f"The mail sink now answers: {behaviour.value}")
    return 0


def recover_mail(arguments: Namespace) -> int:
    """let it accept mail again"""
    existing(arguments).mail.behave(Behaviour.ACCEPT)
    print("The mail sink accepts mail again.")
    return 0


def stop(arguments: Namespace) -> int:
    """stop one service, as in `stop redis`"""
    existing(arguments).service(arguments.service).stop()
    print(f"Stopped {arguments.service}.")
    return 0


def start(arguments: Namespace) -> int:
    """start it again"""
    existing(arguments).service(arguments.service).start()
    print(f"Started {arguments.service}.")
    return 0


def rolling_restart(arguments: Namespace) -> int:
    """restart the nodes one at a time, without failing a request"""
    fleet = existing(arguments)
    check(bool(fleet.haproxy.pid()), "HAProxy is stopped. Run: scripts/cluster start haproxy")
    for node in fleet.nodes:
        fleet.restart(node)
        print(f"Restarted {node.name}.", flush=True)
    return 0


COMMANDS = [
    up, down, status, traffic, pause_replica, resume_replica, mail, fail_mail, recover_mail, stop, start,
    rolling_restart,
]
