"""Starts graphvet on the Node runtime that the wheel holds."""

import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
NODE = os.path.join(HERE, "runtime", "node.exe" if os.name == "nt" else "node")
CLI = os.path.join(HERE, "package", "dist", "graphvet.js")


def shell_environment():
    """The environment as dora would get it. uvx puts graphvet's own Python first on PATH, and no node runs on that."""
    env = dict(os.environ)
    first, _, rest = env.get("PATH", "").partition(os.pathsep)
    is_own_folder = first == os.path.dirname(sys.executable) and sys.prefix != sys.base_prefix
    # `uv run` changes PATH too, but it activates the project's environment, which dora would then use.
    if "UV" in env and is_own_folder and env.get("VIRTUAL_ENV") != sys.prefix:
        env["PATH"] = rest
    return env


def main():
    command = [NODE, CLI, *sys.argv[1:]]
    try:
        if os.name != "nt":
            # Node takes this process over, so signals, stdio and the exit status are its own.
            os.execve(NODE, command, shell_environment())
        import signal
        import subprocess

        # Windows cannot replace a process. It sends Ctrl+C to both, and Node's answer counts.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command, env=shell_environment()))
    except OSError as error:
        print(f"graphvet: cannot start {NODE}: {error.strerror}. Install the wheel again.", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
