import { expect, test } from "vitest";
import { internals } from "../support/internals.mjs";

const { memoryHost, scanFolder, Workspace } = internals;
const isFound = (text) => scanFolder(".", new Workspace(memoryHost({ "file.yml": text }), {})).found.length === 1;

test.each([
  "nodes: [{id: 1, x: 0.5, y: 2}]",
  "nodes:\n  - id: dock\n    name: Dock\n    pose: [0, 1, 0]\n",
  "nodes:\n  - [0.5, 2]\n  - [1, 3]\n",
  "nodes:\n  - 10.0.0.4\n  - idefix.local\n",
  "nodes:\n  - {id: left, host: 10.0.0.4, port: 22}\n",
  "nodes:\n  left: 10.0.0.4\n  right: 10.0.0.5\n",
  "nodes:\n  left: {host: 10.0.0.4}\n",
  "nodes:\n  - {host: left.local, user: pi, path: /home/pi}\n",
  "nodes:\n  - {id: dock, x: 1, y: 2, paths: [door]}\n",
  "nodes:\n  - {pkg: demo, exec: talker.py, name: talker}\n",
  "nodes:\n  - host: left.local\n    password: !vault abc\n",
  "nodes:\n  - host: left.local\n---\nnodes:\n  - host: right.local\n",
  "modes:\n  - id: patrol\n    path: routes/patrol.csv\n",
  "notes:\n  - {id: 1, path: docs/a.md}\n",
])("a scan skips %j", (text) => {
  expect(isFound(text)).toBe(false);
});

test.each([
  "nodes:",
  "nodes: []",
  "nodes:\n  - id: camera\n",
  "nodes:\n  - id:camera\n",
  "nodes:\n  - {id: camera, env: {WIDTH: 640}}\n",
  "nodes:\n  - {id: camera, pth: bin/camera}\n",
  "nodes:\n  - {id: camera, command: camera.py}\n",
  "nodes:\n  - {id: camera, build: make, program: camera}\n",
  "nodes:\n  - {name: camera, path: camera}\n",
  "nodes:\n  - {label: camera, type: python, inputs: {tick: dora/timer/secs/1}}\n",
  "nodes:\n  - {id: camera, cpu_affinity: [1], send_stdout_as: log}\n",
  "nodes:\n  - name: camera\n   path: camera\n",
  "nodes:\n  camera: {path: camera}\n",
  "nodes:\n  camera: dora-camera\n",
  "nodes:\n  id: camera\n  path: camera\n",
  "nodes:\n  - id: camera\n   path: [\n",
  "nodes:\n  - id: camera\n    path: camera\nnodes: [viewer]\n",
  "node:\n  - {id: camera, path: camera}\n",
  "modes:\n  - {id: camera, path: camera, inputs: {tick: dora/timer/secs/1}}\n",
])("a scan finds the broken dataflow %j", (text) => {
  expect(isFound(text)).toBe(true);
});
