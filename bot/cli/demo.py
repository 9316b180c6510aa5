"""`blackjack demo`: try the bot in a browser, on a simulated server."""

import argparse
import asyncio
import os
import sys
import webbrowser
from importlib.util import find_spec

from bot.cli.arguments import UsageError
from bot.cli.signals import until_stopped
from bot.logs import start_logging


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, default=0, metavar="N", help="on 127.0.0.1; default: any free one"
    )


def run(args: argparse.Namespace) -> int:
    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise UsageError(
            'The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"'
        )
    from bot.config import BadSetting
    from bot.demo.server import PortTaken, open_demo

    async def serve() -> None:
        async with open_demo(args.port) as demo:
            print(f"The demo is at {demo.url}")
            print("Open that in a browser. Ctrl-C ends the demo.", flush=True)
            if _has_a_screen():
                webbrowser.open(demo.url)
            await demo.keep_time()

    start_logging("WARNING")
    print("Setting up a simulated server, and playing a week of rounds on it...", flush=True)
    try:
        asyncio.run(until_stopped(serve()))
    except BadSetting as error:
        raise UsageError(str(error)) from None
    except PortTaken:
        raise UsageError(f"Port {args.port} is not free. Pick another, or drop --port.") from None
    return 0


def _has_a_screen() -> bool:
    """Without a desktop, `webbrowser` would start a text browser in this terminal."""
    desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return bool(desktop) and sys.stdout.isatty()


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("give a port from 1 to 65535")
    return int(text)
