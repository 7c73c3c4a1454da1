from .ports import SPEED as SPEED
