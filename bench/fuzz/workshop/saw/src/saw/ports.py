from enum import Enum

SPEED = "speed"
SIDES = ("left", "right")


class Command(str, Enum):
    STOP = "stop"
