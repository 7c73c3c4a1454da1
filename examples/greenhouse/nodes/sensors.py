"""Simulates a day in the greenhouse: the air warms and cools, and the soil dries."""

import math
import os
import random

import pyarrow as pa
from dora import Node

NOISE = float(os.environ.get("SENSOR_NOISE", "0"))
TICKS_PER_DAY = 120


def main():
    node = Node()
    ticks = 0
    for event in node:
        if event["type"] != "INPUT" or event["id"] != "tick":
            continue
        ticks += 1
        day = ticks % TICKS_PER_DAY / TICKS_PER_DAY
        celsius = 24 - 8 * math.cos(2 * math.pi * day) + random.gauss(0, NOISE)
        node.send_output("temperature", pa.array([celsius]))
        node.send_output("moisture", pa.array([0.6 - 0.4 * day]))


if __name__ == "__main__":
    main()
