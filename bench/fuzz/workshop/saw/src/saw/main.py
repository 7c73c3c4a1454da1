"""Keeps the blade at its speed."""
import os

from dora import Node

from . import SPEED
from .ports import SIDES, Command


def report(node, name, value):
    node.send_output(name, value, {})


def main():
    limit = float(os.environ["SAW_LIMIT"])
    speed = int(os.getenv("SAW_SPEED", "1"))
    node = Node()
    for event in node:
        if event["type"] != "INPUT":
            continue
        match event["id"]:
            case "tick" if speed < limit:
                report(node, SPEED, [speed])
            case Command.STOP.value:
                for side in SIDES:
                    node.send_output(f"clamp_{side}", b"")
                break


if __name__ == "__main__":
    main()
