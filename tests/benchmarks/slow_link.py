"""An edit and a click over ssh on a link of 50 Mbit/s and 30 ms, beside the same with no network.

The link is two network namespaces of this script's own, joined by a delay line of IP packets, so TCP behaves
as on a real one. Where namespaces cannot be made, `--link stream` delays ssh's bytes instead, and so leaves
TCP's slow start out.
"""

import ctypes
import fcntl
import json
import os
import select
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

from versus import Json

BYTES_A_SECOND = 50e6 / 8
ONE_WAY_SECONDS = 0.015
LONGEST_QUEUE_SECONDS = 0.1  # a router drops what would wait longer
CLONE_NEWNET, TUNSETIFF, IFF_TUN_NO_PI = 0x40000000, 0x400454CA, 0x1001
CLIENT, SERVER = "192.0.2.1", "192.0.2.2"


def delay_line(routes: dict[int, int], *, drops: bool) -> None:
    """Carries what can be read from each descriptor to its partner, until one ends."""
    queues: dict[int, deque[tuple[float, bytes]]] = {source: deque() for source in routes}
    wire_free = dict.fromkeys(routes, 0.0)
    while True:
        due = min((queue[0][0] for queue in queues.values() if queue), default=time.monotonic() + 1)
        for source in select.select(list(routes), [], [], max(due - time.monotonic(), 0))[0]:
            packet, now = os.read(source, 4096), time.monotonic()
            if not packet:
                return
            if not drops or wire_free[source] - now < LONGEST_QUEUE_SECONDS:
                wire_free[source] = max(wire_free[source], now) + len(packet) / BYTES_A_SECOND
                queues[source].append((wire_free[source] + ONE_WAY_SECONDS, packet))
        for source, queue in queues.items():
            while queue and queue[0][0] <= time.monotonic():
                os.write(routes[source], queue.popleft()[1])


def enter_new_network(address: str, peer: str) -> int:
    """Moves this process to a namespace whose only way out is the descriptor that it gives."""
    if ctypes.CDLL(None).unshare(CLONE_NEWNET) != 0:
        raise ChildProcessError("a network namespace needs root; --link stream does not")
    tunnel = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tunnel, TUNSETIFF, struct.pack("16sH", b"slow", IFF_TUN_NO_PI))
    subprocess.run(["ip", "address", "add", address, "peer", peer, "dev", "slow"], check=True)
    subprocess.run(["ip", "link", "set", "slow", "up"], check=True)
    return tunnel


def write_ssh_files(folder: Path, route: str) -> list[str]:
    """Puts an `ssh` in the folder that reaches "server" by that line of config. Gives sshd's command."""
    for key in ("host_key", "key"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    (folder / "known_hosts").write_text("server " + (folder / "host_key.pub").read_text())
    (folder / "config").write_text(
        f"{route}\nHostKeyAlias server\nIdentityFile {folder}/key\nUserKnownHostsFile {folder}/known_hosts\n"
    )
    (folder / "ssh").write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} -F {folder}/config "$@"\n')
    (folder / "ssh").chmod(0o700)
    libraries = os.environ.get("LD_LIBRARY_PATH", "")
    (folder / "sshd_config").write_text(
        f"HostKey {folder}/host_key\nAuthorizedKeysFile {folder}/key.pub\nStrictModes no\nPidFile none\n"
        f"PasswordAuthentication no\nSetEnv HOME={folder} LD_LIBRARY_PATH={libraries}\n"
    )
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    return [shutil.which("sshd") or "/usr/sbin/sshd", "-f", f"{folder}/sshd_config"]


def run_behind_link(link: str, command: list[str]) -> int:
    """Runs the command where the host "server" is at the far end of the link."""
    with tempfile.TemporaryDirectory() as name:
        route = f"ProxyCommand {sys.executable} {__file__} proxy {shutil.which('sshd') or '/usr/sbin/sshd'}"
        route = f"{route} -f {name}/sshd_config -i" if link == "stream" else f"HostName {SERVER}"
        daemon = write_ssh_files(Path(name), route)
        os.environ["PATH"] = f"{name}:{os.environ['PATH']}"
        if link == "stream":
            return subprocess.run(command, check=False).returncode
        far = enter_new_network(SERVER, CLIENT)
        helpers = [subprocess.Popen([*daemon, "-D"])]
        try:
            near = enter_new_network(CLIENT, SERVER)
            carrier = [sys.executable, __file__, "carry", str(near), str(far)]
            helpers.append(subprocess.Popen(["nice", "-n", "-10", *carrier], pass_fds=(near, far)))
            time.sleep(1)
            return subprocess.run(command, check=False).returncode
        finally:
            for helper in helpers:
                helper.terminate()


def report(device: str, link: str, scenes: list[Path]) -> None:
    program = str(shutil.which("raystack"))
    command = [
        "raystack_remote_benchmark",
        "--benchmark_format=json",
        device,
        "server",
        program,
        *map(str, scenes),
    ]
    done = subprocess.run([sys.executable, __file__, link, *command], stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        raise ChildProcessError("the benchmark of a remote worker failed")
    rows: dict[str, list[Json]] = {}
    for result in json.loads(done.stdout)["benchmarks"]:
        if result.get("error_occurred"):
            raise ChildProcessError(f"{result['name']}: {result['error_message']}")
        deed, scene = result["name"].split("/")[:2]
        rows.setdefault(f"{scene}: {deed}", []).append(result)
    print(f"\n## A remote worker on {device}, by {link}\n")
    print("| ms | local median | remote median | remote slowest |\n|---|---|---|---|")
    for name, (here, there) in rows.items():
        times = (here["median"], there["median"], there["slowest"])
        print(f"| {name} | {' | '.join(f'{seconds * 1e3:.0f}' for seconds in times)} |")


def main(role: str, words: list[str]) -> int:
    if role == "carry":
        near, far = map(int, words)
        delay_line({near: far, far: near}, drops=True)
    elif role == "proxy":
        ours, theirs = socket.socketpair()
        subprocess.Popen(words, stdin=theirs.fileno(), stdout=theirs.fileno())
        theirs.close()
        delay_line({0: ours.fileno(), ours.fileno(): 1}, drops=False)
    else:
        return run_behind_link(role, words)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
