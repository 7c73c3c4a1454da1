"""Keeps the air and the soil within what the crop likes."""

import json
import os
from pathlib import Path

import pyarrow as pa
from dora import Node


def main():
    crop = json.loads(Path(os.environ["CROP_FILE"]).read_text())
    node = Node()
    vent_open = False
    for event in node:
        if event["type"] != "INPUT":
            continue
        value = event["value"][0].as_py()
        if event["id"] == "temperature":
            too_hot = value > crop["max_celsius"]
            if too_hot != vent_open:
                vent_open = too_hot
                node.send_output("vent_open", pa.array([vent_open], pa.bool_()))
        elif event["id"] == "moisture" and value < crop["min_moisture"]:
            node.send_output("water", pa.array([crop["water_seconds"]], pa.float64()))
