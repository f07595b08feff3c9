"""`rollwrite serve`."""

import sys
import threading
import webbrowser

import click

from rollwrite.cli import console
from rollwrite.cli.command import Command, Whole
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Listed, Message


@click.command("serve", cls=Command)
@click.option("--port", type=Whole(0, 65535), metavar="N")
@click.option("--no-open", is_flag=True)
@click.option("--lan", is_flag=True)
def command(port: int | None, no_open: bool, lan: bool) -> None:
    from rollwrite.browser.server import running
    from rollwrite.browser.server.asking import Limits

    network = running.network_addresses() if lan else []
    if lan and not network:
        raise RollwriteError(Message("command-serve.no_network"))
    server = running.Server(port, network, Limits())
    console.say(Message("command-serve.serving", address=server.address))
    if port is None and server.port != running.USUAL_PORT:
        console.note(Message("command-serve.other_port", port=str(running.USUAL_PORT)))
    if lan:
        first, *others = server.network_addresses
        _show_qr(first)
        console.say(Message("command-serve.on_phones", address=first))
        if others:
            console.say(Message("command-serve.other_addresses", addresses=Listed(others, "or")))
    console.say(Message("command-serve.how_to_stop"))
    sys.stdout.flush()
    if not no_open:
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.run()


def _show_qr(text: str) -> None:
    """Two rows of the code to a line. Without colour, light ink on a dark ground is assumed."""
    from rollwrite.page.qr import qr_rows

    matrix, quiet = qr_rows(text), 3
    places = range(-quiet, len(matrix) + quiet)

    def is_light(row: int, column: int) -> bool:
        inside = 0 <= row < len(matrix) and 0 <= column < len(matrix)
        return not (inside and matrix[row][column] == "1")

    for row in places[::2]:
        cells = (" ▄▀█"[2 * is_light(row, at) + is_light(row + 1, at)] for at in places)
        console.say("".join(cells), "bright_white", "black")
