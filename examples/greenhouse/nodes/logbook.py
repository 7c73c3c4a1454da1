"""Prints what the greenhouse does."""

from dora import Node


def main():
    for event in Node():
        if event["type"] != "INPUT":
            continue
        value = event["value"][0].as_py()
        if event["id"] == "litres":
            print(f"{value:.1f} litres of water so far")
        elif event["id"] == "vent_open":
            print("vent opened" if value else "vent closed")


if __name__ == "__main__":
    main()
