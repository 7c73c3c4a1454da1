// The files that may tell a project's dora.

export const PYTHON_LOCKS = ["uv.lock", "poetry.lock", "pdm.lock", "pixi.lock", "Pipfile.lock"];
export const REQUIREMENTS_FILE = /^([\w.-]+[-_.])?requirements([-_.][\w.-]+)?\.(txt|in)$/;

const OTHERS = [
  "Cargo.lock",
  "Cargo.toml",
  "pyproject.toml",
  "setup.cfg",
  "setup.py",
  "pixi.toml",
  "Pipfile",
  "environment.yml",
  "environment.yaml",
];

export function mayTellVersion(name: string): boolean {
  return OTHERS.includes(name) || PYTHON_LOCKS.includes(name) || REQUIREMENTS_FILE.test(name);
}
