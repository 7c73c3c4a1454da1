// A graph of a real robot's size: three machines, and a manager that talks to every node.

/** By id: the machine, and the nodes whose `data` it reads. */
const NODES = {
  "head-camera": ["robot"],
  "wrist-camera": ["robot"],
  "depth-camera": ["robot"],
  microphone: ["robot"],
  "voice-detector": ["laptop", "microphone"],
  "speech-to-text": ["gpu", "voice-detector"],
  "language-model": ["gpu", "speech-to-text"],
  "object-detector": ["gpu", "head-camera", "wrist-camera"],
  segmenter: ["gpu", "object-detector", "head-camera"],
  "pose-estimator": ["gpu", "segmenter", "depth-camera"],
  planner: ["gpu", "pose-estimator", "language-model"],
  "left-arm": ["robot", "planner"],
  "right-arm": ["robot", "planner"],
  speaker: ["laptop", "language-model"],
};

const nodeText = ([id, [machine, ...producers]]) => `  - id: ${id}
    path: dynamic
    deploy: {machine: ${machine}}
    inputs:
      command: {source: manager/command, queue_size: 1}
      config: manager/config
${producers.map((producer) => `      ${producer}: ${producer}/data\n`).join("")}    outputs: [data, status]
    output_types: {data: std/core/v1/Float32}
`;

export const ROBOT = `nodes:
  - id: manager
    path: dynamic
    deploy: {machine: laptop}
    outputs: [command, config]
    inputs:
${Object.keys(NODES)
  .map((id) => `      ${id}: ${id}/status\n`)
  .join("")}${Object.entries(NODES).map(nodeText).join("")}`;
