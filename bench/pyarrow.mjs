// npm run check:pyarrow -- [PYTHON]
// Compares what graphvet takes pyarrow and NumPy to do with what they do. That Python must have both installed.
import { execFileSync } from "node:child_process";
import { inMemory, internals } from "../tests/support/internals.mjs";

const NUMBERS = [
  "int8",
  "int16",
  "int32",
  "int64",
  "uint8",
  "uint16",
  "uint32",
  "uint64",
  "float16",
  "float32",
  "float64",
];

/** One of each kind. Every read is tried on each of these. */
const MESSAGES = [
  "pa.array([1, 2])",
  "pa.array([0.5], pa.float32())",
  "pa.array([True])",
  "pa.array(['1'])",
  "pa.array(['1'], pa.large_string())",
  "pa.array([b'1'])",
  "pa.array([{'x': 1}])",
  "pa.array([{'y': 1}])",
  "pa.array([[1, 2]])",
  "pa.array([None])",
  "pa.array([])",
  "pa.array([], pa.float32())",
  "pa.array(opaque(np.ones((2, 2))).ravel())",
  "b'12'",
];

/** Only the type of these is compared. */
const SENDS = [
  ...NUMBERS.flatMap((type) => [
    `pa.array(opaque(np.ones(2, '${type}')), type=pa.${type}())`,
    `pa.array(np.zeros(2, dtype=np.${type}))`,
    `pa.array(opaque(np.ones(2)).astype('${type}'))`,
    `pa.array([np.${type}(1)])`,
  ]),
  ...["bool_", "string", "utf8", "large_string", "large_utf8", "binary", "large_binary", "null"].map(
    (type) => `pa.array(opaque([None]), pa.${type}())`,
  ),
  ...["float", "double", "float32", "int32", "string", "bool"].map((type) => `pa.array(opaque([None]), '${type}')`),
  ...["float", "int", "bool", "'float'", "'int'", "'double'", "np.bool_", "np.double", "np.single"].map(
    (type) => `pa.array(np.ones(2).astype(${type}))`,
  ),
  ...[
    "zeros(2)",
    "ones(2)",
    "empty(2)",
    "eye(2)[0]",
    "linspace(0, 1, 3)",
    "zeros(2, np.uint8)",
    "full(2, 1, np.int8)",
  ].map((call) => `pa.array(np.${call})`),
  ...[
    "array([1, 2])",
    "array([1, 2.5])",
    "asarray([True])",
    "array([1], np.float32)",
    "frombuffer(b'ab', np.uint8)",
  ].map((call) => `pa.array(np.${call})`),
  ...[
    "ravel()",
    "flatten()",
    "reshape(-1)",
    "ravel().copy()",
    "squeeze().ravel()",
    "tolist()[0]",
    "ravel().tolist()",
  ].map((call) => `pa.array(np.array([[1, 2]], dtype=np.float32).${call})`),
  ...["int", "float", "str", "bool", "len", "repr", "json.dumps"].map((call) => `pa.array([${call}(opaque('1'))])`),
  "pa.array(np.ascontiguousarray(np.ones(2, np.int16)))",
  "pa.array(np.array([[1.5], [2]]).ravel())",
  "pa.array(np.ones(2, np.float32) * 2)",
  "pa.array(2 * np.ones(4, np.float32)[:2])",
  "pa.array([1, 2] * np.ones(2))",
  "pa.array(np.full(2, 0.5))",
  "pa.array(np.full(2, True))",
  "pa.array(np.arange(2))",
  "pa.array(np.random.rand(2))",
  "pa.array([np.random.random()])",
  "pa.array(np.random.randint(0, 9, 2, np.uint8))",
  "pa.array(np.array(['a']))",
  "pa.array(np.zeros(2, np.float32).tolist())",
  "pa.array(np.array([1, 2], np.uint8).tolist())",
  "pa.array(range(2))",
  "pa.array([0.5] * 2)",
  "pa.array([time.time() > 1])",
  "pa.array([b'%d' % 1])",
  "pa.array(['a'.replace('a', 'b')])",
  "pa.array(opaque([{'x': 1}]), pa.struct([pa.field('x', pa.int8()), ('y', pa.int8())]))",
  "pa.array([1, 2.5])",
  "pa.array([-1])",
  "pa.array([1e3])",
  "pa.array([1, None])",
  "pa.array([f'{opaque(1)} m'])",
  "pa.array([time.time()])",
  "pa.array([time.time_ns()])",
  "pa.array([{'x': 1}, {'y': 2}])",
  "pa.array([dict(x=1)])",
  "pa.array([float(each) for each in opaque([1])])",
  "pa.array([1]).cast(pa.float32())",
  "pa.array(opaque([[1]]), pa.list_(pa.int8()))",
  "pa.array(opaque([{'x': 1}]), pa.struct([('x', pa.int8())]))",
  "pa.StructArray.from_arrays([pa.array([1])], names=['x'])",
  "pa.StructArray.from_arrays([pa.array([1])], ['x'])",
  "pa.array(b'ab')",
  "pa.array('ab')",
  "bytes(opaque([1]))",
  "str(opaque(1)).encode()",
  "opaque(np.ones(2)).tobytes()",
];

const STRING_METHODS = [
  "capitalize()",
  "isdigit()",
  "lower()",
  "upper()",
  "strip()",
  "lstrip()",
  "rstrip()",
  "split()",
  "splitlines()",
  "title()",
];

const READS = [
  "value[0]",
  "value[-1]",
  "value[0].as_py()",
  "value.to_pylist()[0]",
  "value.tolist()[0]",
  "value[0]['x']",
  "value[0].as_py()['x']",
  "value.to_pylist()[0]['x']",
  "value.field('x')",
  "value.to_numpy()",
  "value.to_numpy(zero_copy_only=True)",
  "value.to_numpy(zero_copy_only=False)",
  "value.to_numpy(False)",
  "value.to_numpy()[0]",
  "value.to_numpy(zero_copy_only=False)[0]",
  "value[0].as_py().replace(*opaque([value[0].as_py()] * 2))",
  "json.loads(value[0].as_py())",
  "json.loads(value.to_pylist()[0])",
  ...STRING_METHODS.map((call) => `value[0].as_py().${call}`),
  "value[0].as_py().startswith(opaque(value[0].as_py()))",
  "str(value[0].as_py()).lower()",
  "value[0:1]",
  "len(value)",
];

const IMPORTS = "import json, time\nimport numpy as np\nimport pyarrow as pa\n";

// dora delivers bytes as an array of uint8.
const REAL = `${IMPORTS}import sys
sends, reads = json.load(sys.stdin)
opaque = lambda value: value
def raises(read, value):
    try:
        eval(read, {**globals(), "value": value})
        return False
    except Exception:
        return True
def outcome(send):
    value = eval(send)
    value = pa.array(list(value), pa.uint8()) if isinstance(value, bytes) else value
    kind = {"halffloat": "float16", "float": "float32", "double": "float64"}.get(str(value.type), str(value.type))
    fields = [field.name for field in value.type] if kind.startswith("struct") else None
    return {"type": kind.split("<")[0], "fields": fields, "length": len(value), "raises": [raises(read, value) for read in reads]}
print(json.dumps([pa.__version__, np.__version__, [outcome(send) for send in sends]]))
`;

const nodeThat = (line) => `${IMPORTS}from dora import Node
from elsewhere import opaque
node = Node()
for event in node:
    if event["type"] == "INPUT":
        value = event["value"]
        ${line}
`;

function inspectEdges(send, reads) {
  const readers = reads.map((_, index) => `  - {id: r${index}, path: r${index}.py, inputs: {data: sender/data}}\n`);
  return inMemory({
    "graphvet.toml": "",
    "flow.yml": `nodes:
  - {id: sender, path: sender.py, inputs: {tick: dora/timer/secs/1}, outputs: [data]}
${readers.join("")}`,
    "sender.py": nodeThat(`node.send_output("data", ${send})`),
    ...Object.fromEntries(reads.map((read, index) => [`r${index}.py`, nodeThat(`result = ${read}`)])),
  });
}

const sends = [...MESSAGES, ...SENDS];
const input = JSON.stringify([sends, READS]);
const [pyarrow, numpy, outcomes] = JSON.parse(execFileSync(process.argv[2] ?? "python3", ["-c", REAL], { input }));
const [wrong, undecided] = [[], []];
let [failing, reported] = [0, 0];
for (const [index, send] of sends.entries()) {
  const real = outcomes[index];
  const reads = index < MESSAGES.length ? READS : READS.slice(0, 1);
  const {
    examined: { flow },
    report,
  } = inspectEdges(send, reads);
  const { payloads } = internals.messageOn(flow.edges.at(-1), flow);
  const isRight = ({ type, fields, isEmpty }) =>
    (type === "number" ? NUMBERS.includes(real.type) : type === real.type) &&
    (!fields || fields.toSorted().join() === real.fields.toSorted().join()) &&
    (!isEmpty || real.length === 0);
  if (!payloads) undecided.push(`the type of ${send}`);
  else if (!payloads.some(isRight)) wrong.push(`${send} is ${real.type}, not ${JSON.stringify(payloads)}`);
  for (const [place, read] of reads.entries()) {
    const isReported = report.warnings.some(
      ({ code, edge }) => code === "MESSAGE_MISMATCH" && edge.endsWith(` r${place}/data`),
    );
    if (isReported && !real.raises[place]) wrong.push(`${read} works on ${send}, and is reported`);
    if (!isReported && real.raises[place]) undecided.push(`${read} raises on ${send}`);
    failing += Number(real.raises[place]);
    reported += Number(isReported);
  }
}
for (const line of undecided) console.log(`not decided: ${line}`);
for (const line of wrong) console.log(`WRONG: ${line}`);
console.log(
  `pyarrow ${pyarrow}, NumPy ${numpy}: ${sends.length} sends, and ${READS.length} reads of ${MESSAGES.length} of them.`,
);
console.log(`${failing} reads raise, ${reported} are reported, and ${wrong.length} claims are wrong.`);
process.exitCode = wrong.length > 0 || reported === 0 ? 1 : 0;
