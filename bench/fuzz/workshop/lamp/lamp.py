from dora import DoraStatus


class Operator:
    def __init__(self):
        self.handlers = {"speed": self.dim}

    def dim(self, send):
        send("light", b"1")

    def on_event(self, event, send_output):
        if event["type"] == "INPUT" and event["id"] in self.handlers:
            self.handlers[event["id"]](send_output)
        return DoraStatus.CONTINUE
