// Runs each hard shape at one size and at ten times that, with a heap of 1 GiB.
//   node bench/growth.mjs [TEXT]     only the shapes whose name holds TEXT
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { measure, observe, SMALL_HEAP } from "./measure.mjs";
import { argumentsOf, SHAPES } from "./shapes.mjs";

/** Ten times the input, and room for noise. */
const MOST_GROWTH = 12;

function run(name, shape, size) {
  const root = mkdtempSync(join(tmpdir(), "graphvet-growth-"));
  try {
    for (const [path, text] of Object.entries({ ".git/HEAD": "", ...shape.files(size) })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    const { stdout, peak } = observe(argumentsOf(shape), root);
    const wanted = typeof shape.finds === "string" ? shape.finds : shape.finds(size);
    if (!stdout.includes(wanted)) throw new Error(`${size} ${name}: wrong output: ${stdout.subarray(0, 800)}`);
    return { ...measure(3, argumentsOf(shape), root, { flags: [SMALL_HEAP] }), peak };
  } finally {
    rmSync(root, { recursive: true });
  }
}

const rows = {};
for (const [name, shape] of Object.entries(SHAPES).filter(([each]) => each.includes(process.argv[2] ?? ""))) {
  const [small, large] = [run(name, shape, shape.size / 10), run(name, shape, shape.size)];
  const growth = large.ms / small.ms;
  if (growth > MOST_GROWTH || large.peak > 1024) process.exitCode = 1;
  rows[`${shape.size} ${name}`] = {
    "a tenth, ms": Math.round(small.ms),
    "a tenth, × node -e 0": Number((small.ms / small.unit).toFixed(1)),
    "all, ms": Math.round(large.ms),
    growth: Number(growth.toFixed(1)),
    "peak MiB": Math.round(large.peak),
  };
}
console.table(rows);
