// Small projects, each with one file that pins dora or sets the launch's variables.
const FLOW = "nodes:\n  - {id: lamp, path: lamp.py, inputs: {tick: dora/timer/secs/1}}\n";
const project = (files) => ({ ".git/HEAD": "", "flow.yml": FLOW, "lamp.py": "", ...files });

const tomlLock = (source) =>
  `version = 1\n\n[[package]]\nname = "dora-rs"\nversion = "0.3.12"\n${source}\n\n[[package]]\nname = "numpy"\nversion = "2.1.0"\n`;

export const PINNED = [
  ["uv.lock", tomlLock('source = { registry = "https://example.com/simple" }')],
  ["uv.lock", tomlLock('source = { git = "https://example.com/dora?tag=v0.3.12#abc" }')],
  ["poetry.lock", tomlLock('[package.source]\ntype = "git"\nreference = "v0.3.12"')],
  ["pixi.lock", "packages:\n- pypi: https://example.com/dora_rs.whl\n  name: dora-rs\n  version: 0.4.1\n"],
  ["Pipfile.lock", '{"default": {"dora-rs": {"hashes": [], "version": "==0.3.9"}}}'],
  ["environment.yml", "dependencies:\n  - python=3.11\n  - pip:\n      - dora-rs==0.5.0\n"],
  ["requirements.txt", "-r requirements.txt\nnumpy \\\n  --hash=sha256:00\ndora-rs[all]~=0.3.9,!=0.3.11  # pin\n"],
  [
    "pyproject.toml",
    '[tool.poetry.dependencies]\ndora-rs = "^0.3.6"\n\n[dependency-groups]\ndev = ["dora-rs-cli<1"]\n',
  ],
].map(([name, text]) => ({ project: project({ [name]: text }), name, text, graph: "flow.yml" }));

export const SECRET = "9081726354";
const VARIABLES = `# robot\nexport TOKEN="${SECRET}"\nPORT='/dev/${SECRET}'\nRATE=x${SECRET} # hertz\nNOTE="a\n${SECRET}"\n`;

export const DOTENV = {
  project: project({
    ".env": VARIABLES,
    "flow.yml": "nodes:\n  - {id: lamp, path: $TOKEN/lamp.py, env: {A: $PORT, B: '${RATE:-1}', C: $NOTE}}\n",
  }),
  name: ".env",
  text: VARIABLES,
  graph: "flow.yml",
};
