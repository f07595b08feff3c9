"""The server trusts no request. Each test starts its own on the loopback address, or shares one."""

import contextlib
import http.client
import os
import re
import select
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from browsing import App, serving
from helpers import ROOT, run

from rollwrite.browser.packets import LENGTH, pack, unpack
from rollwrite.browser.server.asking import PACKET

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")

LOG = (ROOT / "examples/bulls-game.log").read_bytes()
PADDING = f"# {'x' * 1000}\n".encode()
# Hours of work.
ENDLESS = {
    "sheet": "big-ranch",
    "options": {"copies": 4000},
    "puzzles": {"seed": "x", "difficulty": "hard", "answers": True},
}
# A second loopback address stands in for the network's.
WITH_LIMITS = """
from rollwrite.browser.server.running import Limits, Server
server = Server(0, ["127.0.0.2"], Limits({}))
print(server.network_addresses[0], flush=True)
server.run()
"""
# The worst order that a busy machine can bring: a process dies at once, and asyncio hears late.
WITH_LATE_NEWS = """
import os, signal, sys, time
from rollwrite.__main__ import main

def kill(pid, number, kill=os.kill):
    kill(pid, number)
    time.sleep(0.2)

def waitpid(pid, options, waitpid=os.waitpid):
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT | options)
    time.sleep(0 if options else 1)
    return waitpid(pid, options)

os.kill, os.waitpid = kill, waitpid
signal.signal(signal.SIGINT, signal.default_int_handler)  # a run in the background ignores it
sys.argv[1:] = ["serve", "--no-open", "--port", "0"]
main()
"""


def send(address, path="", body=None, **headers):
    """The connection, with the request on its way."""
    url = urlsplit(address)
    connection = http.client.HTTPConnection(url.hostname, url.port, timeout=120)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    method = "GET" if body is None else "POST"
    connection.request(method, url.path + path, body, {"content-type": PACKET, **headers})
    return connection


def fetch(address, path="", body=None, **headers):
    with contextlib.closing(send(address, path, body, **headers)) as connection:
        response = connection.getresponse()
        response.content = response.read()
    return response


def heads(stream):
    while stream:
        end = LENGTH + int.from_bytes(stream[:LENGTH])
        yield unpack(stream[LENGTH:end])[0]
        stream = stream[end:]


def ask(address, name, values, files=None):
    return list(heads(fetch(address, f"ask/{name}", pack({"values": values}, files)).content))[-1]


def check(address, log=LOG):
    return ask(address, "score.check", {"kind": "log", "label": "a", "file": "a"}, {"a": log})


def workers(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def state(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return None


def is_alive(pid):
    return (state(pid) or "Z")[0] != "Z"


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def start_endless(address):
    connection = send(address, "ask/print.file", pack({"values": ENDLESS}))
    response = connection.getresponse()
    size = int.from_bytes(response.read(LENGTH))
    assert "progress" in unpack(response.read(size))[0]
    return connection, response


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "secret.toml").write_text('extends = "raging-bulls"\ntitle = "Hush"\n')
    limits = WITH_LIMITS.format(
        "request_bytes=3_000_000, held_bytes=12_000_000, silent_seconds=120"
    )
    with serving("-c", limits, folder=folder) as (_, keyed):
        yield keyed, f"http://127.0.0.1:{urlsplit(keyed).port}/", folder


@pytest.fixture
def address(server):
    return server[1]


def test_the_page_comes_with_a_strict_policy(address):
    response = fetch(address)
    policy = response.getheader("content-security-policy")
    assert (response.status, response.getheader("x-content-type-options")) == (200, "nosniff")
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert fetch(address, if_none_match=response.getheader("etag")).status == 304


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example"},
        {"host": "127.0.0.1.rebound.example"},
        {"host": "127.0.0.1:1"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec_fetch_site": "cross-site", "sec_fetch_dest": "image"},
    ],
)
def test_other_hosts_and_origins_are_refused(address, headers):
    body = pack({"values": {"sheet": "wahoo"}})
    assert fetch(address, "ask/print.card", body, origin=address[:-1]).status == 200
    assert fetch(address, "ask/print.card", body, **headers).status == 403
    assert fetch(address, "main.js", **headers).status == 403


def test_a_link_from_elsewhere_opens_the_page_and_a_form_gets_nothing(address):
    assert fetch(address, sec_fetch_site="cross-site", sec_fetch_dest="document").status == 200
    body = pack({"values": {"sheet": "wahoo"}})
    assert fetch(address, "ask/print.card", body, **{"content-type": "text/plain"}).status == 415


def test_the_network_needs_the_key(server):
    keyed = server[0]
    bare, key = keyed[:-1].rsplit("/", 1)
    assert len(key) >= 16
    assert fetch(keyed, "main.js").status == 200
    assert check(keyed)["value"][0]["standing"] == "legal"
    assert fetch(keyed[:-1]).getheader("location") == f"/{key}/"
    for path in ("/", "/main.js", f"/{key[:-1]}/", f"/{key}0/", "/%C4%85/"):
        assert fetch(bare + path).status == 403
    assert fetch(bare + "/", host=f"127.0.0.1:{urlsplit(bare).port}").status == 403


@pytest.mark.parametrize(
    "path", ["../interface.py", "%2e%2e/interface.py", "secret.toml", "ready/../../request.py"]
)
def test_only_the_pages_own_files_are_served(address, path):
    assert fetch(address, path).status == 404


def test_a_request_can_neither_read_nor_write_a_file(server):
    _, address, folder = server
    for name in ("secret.toml", "secret", str(folder / "secret.toml"), "../served0/secret.toml"):
        replies = [
            ask(address, "print.card", {"sheet": name}),
            ask(address, "print.card", {"sheet": f'extends = "{name}"\n'}),
            check(address, f"game: {name}\nfield A\n".encode()),
        ]
        assert ["error" in reply for reply in replies] == [True, True, False]
        assert replies[2]["value"][0]["standing"] == "unreadable"
        assert "Hush" not in str(replies)
    ask(address, "print.class_list", {"file": "../new.txt"}, {"../new.txt": b"Ola"})
    assert os.listdir(folder) == ["secret.toml"]
    assert not (folder.parent / "new.txt").exists()


def test_an_oversized_or_unmeasured_request_is_refused_unread(address):
    too_large = fetch(address, "ask/score.check", b"", content_length="3000001")
    assert (too_large.status, next(heads(too_large.content))["error"]["kind"]) == (413, "large")
    assert fetch(address, "ask/score.check", b"", transfer_encoding="chunked").status == 411
    assert check(address)["value"][0]["standing"] == "legal"


def is_unanswered(connection):
    return not select.select([connection.sock], [], [], 0)[0]


@pytest.mark.parametrize(("count", "sent"), [(20, 1), (4, 2_999_999)])
def test_stalled_uploads_hold_up_no_other(address, count, sent):
    """Between them they promise, or have sent, all that the server will hold."""
    stalled = [
        send(address, "ask/score.check", bytes(sent), content_length="3000000")
        for _ in range(count)
    ]
    assert check(address)["value"][0]["standing"] == "legal"
    # The server reads on at each turn of its loop. After these it has all that they sent, so none
    # of them is the one that overfills it, which the next test is about.
    assert all(fetch(address).status == 200 for _ in range(60))
    assert check(address, LOG + PADDING * 300)["value"][0]["standing"] == "legal"
    assert all(map(is_unanswered, stalled))
    for connection in stalled:
        connection.close()


def test_a_full_server_takes_one_upload_at_a_time_and_drops_a_silent_one():
    limits = WITH_LIMITS.format("held_bytes=100_000, silent_seconds=2")
    with serving("-c", limits) as (_, address), ThreadPoolExecutor(4) as clients:
        stalled = send(address, "ask/score.check", bytes(110_000), content_length="300000")
        assert fetch(address).status == 200
        replies = list(clients.map(check, [address] * 4, [LOG + PADDING * 300] * 4))
        assert [reply["value"][0]["standing"] for reply in replies] == ["legal"] * 4
        assert not is_unanswered(stalled)
        assert stalled.getresponse().status == 408


def test_thirty_clients_at_once_each_get_their_own_answer(address):
    def upload(number):
        padding = PADDING * (10 * number)
        return check(address, LOG.replace(b"Table 1", b"Player %d" % number) + padding)

    with ThreadPoolExecutor(30) as clients:
        replies = list(clients.map(upload, range(30)))
    for number, reply in enumerate(replies):
        [game] = reply["value"]
        assert game["heading"].endswith(f"Player {number}")
        assert "115" in game["summary"][-1]


@pytest.mark.slow
def test_endless_work_and_an_endless_upload_are_stopped_while_others_are_served():
    limits = WITH_LIMITS.format("slow_seconds=15, upload_seconds=15")
    with serving("-c", limits) as (process, address):
        trickle = send(address, "ask/score.check", b"\0", content_length="1000")
        _, response = start_endless(address)
        busy = next(filter(is_slow, workers(process)))
        assert check(address)["value"][0]["standing"] == "legal"
        assert is_alive(busy)
        assert list(heads(response.read()))[-1]["error"]["kind"] == "slow"
        assert not is_alive(busy)
        assert trickle.getresponse().status == 408
        assert "value" in ask(address, "print.file", {"sheet": "wahoo"})


def is_slow(pid):
    return int(state(pid)[16]) > os.nice(0)


@pytest.mark.slow
def test_work_that_nobody_waits_for_is_stopped():
    with serving() as (process, address):
        connection, response = start_endless(address)
        busy = next(filter(is_slow, workers(process)))
        response.close()
        connection.close()
        assert soon(lambda: not is_alive(busy))
        assert "value" in ask(address, "print.file", {"sheet": "wahoo"})


@pytest.mark.slow
@pytest.mark.parametrize("signals", ["SIGINT", "SIGINT SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("is_awaited", [True, False])
def test_no_worker_outlives_the_server(signals, is_awaited, capfd):
    with serving("-c", WITH_LATE_NEWS) as (process, address):
        connection, response = start_endless(address)
        theirs = workers(process)
        if not is_awaited:
            response.close()
            connection.close()
        for name in signals.split():
            process.send_signal(ending := signal.Signals[name])
            time.sleep(0.2)
        assert process.wait(60) == (130 if ending == signal.SIGINT else -ending)
        assert theirs
        assert soon(lambda: not any(map(is_alive, theirs)))
        connection.close()
    assert capfd.readouterr().err == ""


def test_a_worker_does_not_wait_on_standard_input():
    """On Windows, that would hang the loading of numpy."""
    with serving("-c", WITH_LATE_NEWS) as (process, address):
        assert check(address)["value"]
        assert soon(
            lambda: {os.readlink(f"/proc/{pid}/fd/0") for pid in workers(process)} == {os.devnull}
        )


@pytest.mark.slow
def test_a_worker_that_dies_is_a_fault_on_the_page_and_is_replaced(capfd):
    with serving("-c", WITH_LATE_NEWS) as (process, address):
        _, response = start_endless(address)
        theirs = workers(process)
        for pid in theirs:
            os.kill(int(pid), signal.SIGKILL)
        assert list(heads(response.read()))[-1]["error"]["kind"] == "fault"
        assert soon(lambda: not any(map(state, theirs)))
        assert "value" in ask(address, "print.file", {"sheet": "wahoo"})
        assert check(address)["value"][0]["standing"] == "legal"
    assert capfd.readouterr().err == ""


@pytest.mark.slow
def test_a_phone_on_the_network_keeps_its_work_when_the_server_stops(browser):
    from playwright.sync_api import expect

    script = """
import sys
from rollwrite.browser.server import running
from rollwrite.__main__ import main
running.network_addresses = lambda: ["127.0.0.2"]
sys.argv[1:] = ["serve", "--lan", "--no-open", "--port", "0"]
main()
"""
    with serving("-c", script) as (process, _):
        keyed = next(line for line in process.stdout if "127.0.0.2" in line).split()[-1]
        app = App(browser, keyed).open("#/score/new/raging-bulls")
        app.tap("2,3")
        expect(app.page.locator(".total .box")).not_to_have_text("–")
    app.tap("4,4")
    expect(app.page.get_by_role("alert")).to_contain_text(app.words("shell.error_offline"))
    expect(app.page.locator(".total .box")).to_have_text("–")
    assert '["2,3","4,4"]' in app.page.evaluate("localStorage['rollwrite.score']")
    app.context.close()
    assert not app.faults


def test_the_likeliest_address_comes_first_and_a_public_one_never(monkeypatch):
    import ifaddr

    from rollwrite.browser.server.running import network_addresses

    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.5", "ppp0": "8.8.8.8"}
    found |= {"eth1": "169.254.3.3", "wlan0": "192.168.1.7", "eth2": ("fe80::1", 0, 0)}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network_addresses() == ["192.168.1.7", "10.0.0.5", "172.17.0.1"]


def test_checking_a_log_loads_nothing_of_the_server():
    command = [sys.executable, "-X", "importtime", "-m", "rollwrite", "check"]
    done = subprocess.run([*command, "examples/bulls-game.log"], cwd=ROOT, capture_output=True)
    assert b"rollwrite.scoring.logs" in done.stderr
    assert not re.search(rb"rollwrite\.web|starlette|uvicorn|asyncio", done.stderr)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("serve", "--no-open", "--port", str(port))
    assert done.returncode == 2
    assert f"Port {port} is in use" in done.stderr


def test_the_terminals_qr_code_holds_the_address(capsys):
    import numpy
    import zxingcpp

    from rollwrite.cli.serve import _show_qr

    address = "http://192.168.100.200:8642/0123456789abcdef/"
    _show_qr(address)
    lines = capsys.readouterr().out.splitlines()
    rows = [[255 * (cell in light) for cell in line] for line in lines for light in ("▀█", "▄█")]
    picture = numpy.array(rows, "uint8").repeat(4, 0).repeat(4, 1)
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == [address]


@pytest.mark.slow
def test_it_runs_from_a_wheel_outside_the_checkout(tmp_path):
    import zipfile

    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    page = ROOT / "rollwrite/browser/page"
    names = [path.relative_to(page).as_posix() for path in page.rglob("*.*")]
    (tmp_path / "installed/rollwrite/browser/page/marker.js").write_text("")
    with serving(folder=tmp_path, path=str(tmp_path / "installed")) as (_, address):
        for name in (*names, "marker.js", "ready/pl/words.json", "ready/en/a4/wahoo.pdf"):
            assert fetch(address, name).status == 200, name
        assert check(address)["value"][0]["standing"] == "legal"
