// Small projects, and what their builds do. `is` says whether the build `fails`, or else whether the program is `made`
// or `absent`. `isFixed`: our patch makes the graph work. `isUnread`: we do not find the program's source.
// `npm test` holds graphvet to these labels, and `npm run test:tools` holds the labels to the real tools.

const RUST = 'fn main() { println!("@FILE@"); }\n';
const C = '#include <stdio.h>\nint main(void) { puts("@FILE@"); }\n';
const PYTHON = 'def main():\n    print("@FILE@")\n\nif __name__ == "__main__":\n    main()\n';

const made = (build, path, more) => ({ build, path, is: "made", ...more });
const absent = (build, path, more) => ({ build, path, is: "absent", ...more });
const fails = (build, path, more) => ({ build, path, is: "fails", ...more });
const FIXED = { isFixed: true };

const crate = (name, more = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const TRIPLE = `${process.arch === "arm64" ? "aarch64" : "x86_64"}-unknown-linux-gnu`;
const MOVED = { files: { ".cargo/config.toml": '[build]\ntarget-dir = "out/target"\n' } };

const CARGO = {
  files: {
    "Cargo.toml":
      '[workspace]\nresolver = "2"\nmembers = ["crates/*"]\nexclude = ["apart"]\n[profile.field]\ninherits = "dev"\n',
    "crates/winch/Cargo.toml": crate("winch"),
    "crates/winch/src/main.rs": RUST,
    "crates/winch/examples/haul.rs": RUST,
    "crates/low-pass/Cargo.toml": crate("low-pass", '[lib]\ncrate-type = ["cdylib"]\n'),
    "crates/low-pass/src/lib.rs": "",
    "apart/Cargo.toml": crate("apart"),
    "apart/src/main.rs": RUST,
    "stray/Cargo.toml": crate("stray"),
    "stray/src/main.rs": RUST,
  },
  cases: [
    made("cargo build -rp winch", "target/release/winch"),
    made("cargo -q build -pwinch -j1 --profile=field", "target/field/winch"),
    made("cargo build --example haul", "target/debug/examples/haul"),
    made("cargo build -p winch --config profile.dev.debug=false", "target/debug/winch"),
    made("cargo build --manifest-path apart/Cargo.toml", "apart/target/debug/apart"),
    made("cargo build -p winch --target-dir out", "out/debug/winch"),
    made("cargo build -p winch", "out/target/debug/winch", MOVED),
    made("cargo install --debug --path crates/winch --root tools", "target/debug/winch"),
    made("cargo install --path crates/winch --root tools", "tools/bin/winch"),
    made("cargo build -p low-pass", undefined, { library: "target/debug/low_pass" }),
    made("cargo build -p winch", "target/debug/winch", {
      files: {
        "Cargo.toml": '[workspace]\nmembers = ["crates/winch", "old/*"]\nexclude = ["old"]\n',
        "old/a/Cargo.toml": "[package\n",
      },
    }),
    made("cargo build -p winch", "target/debug/winch", {
      files: { "crates/winch/Cargo.toml": crate("winch").replace("[package]", "[project]") },
    }),
    absent("cargo build", "target/debug/winch", { from: "crates/winch", ...FIXED }),
    absent("cargo build -rp winch", "target/debug/winch", FIXED),
    absent("cargo build -rp winch", "out/target/debug/winch", { ...MOVED, ...FIXED }),
    absent("cargo build -p winch", "target/debug/winch", { from: "graphs", ...FIXED }),
    absent("cargo build --manifest-path crates/winch/Cargo.toml", "crates/winch/target/debug/winch", FIXED),
    absent("cargo build --manifest-path apart/Cargo.toml", "target/debug/apart", FIXED),
    absent(`cargo build -p winch --target ${TRIPLE}`, "target/debug/winch", FIXED),
    absent("cargo build --workspace --exclude winch", "target/debug/winch"),
    fails("cargo build -p wnich", "target/debug/winch", FIXED),
    fails("cargo build -p apart", "target/debug/apart"),
    fails("cargo build --manifest-path stray/Cargo.toml", "stray/target/debug/stray"),
    fails("cargo install --path stray --root tools", "tools/bin/stray"),
    fails("cargo install --path . --root tools", "tools/bin/winch"),
    fails("cargo build -p winch", "target/debug/winch", { files: { "crates/low-pass/Cargo.toml": "[package\n" } }),
  ],
};

const GCC = {
  files: { "src/horn.c": C, "src/filter.c": "int filter(void) { return 0; }\n" },
  cases: [
    made("gcc src/horn.c --output horn", "./horn"),
    made("gcc -O2 -Wall -std=c11 -DSM=75;86 -Wl,-rpath,$ORIGIN src/horn.c -ohorn -l m", "./horn"),
    made("gcc -c src/horn.c\ngcc horn.o --output=horn", "./horn"),
    made("gcc src/horn.c", "./a.out"),
    made("gcc src/horn.c -Wl,-o,horn", "./horn", { isUnread: true }),
    made("cp src/horn.c copy.c\ngcc copy.c -o horn", "./horn", { isUnread: true }),
    made("gcc --shared -fPIC src/filter.c -o libfilter.so", undefined, { library: "filter" }),
    absent("gcc src/horn.c -o horn", "./hron", FIXED),
    fails("gcc src/*.c -o horn", "./horn"),
    fails("gcc src/main.c -o horn", "./horn"),
    fails("gcc src/horn.c src/start.S -o horn", "./horn"),
    fails("gcc src/hron.c -o horn", "./horn", FIXED),
    fails("gcc src/horn.c -o horn\ncp hor* src", "./horn"),
  ],
};

const CMAKE_BUILD = "cmake -S . -B build -DCMAKE_BUILD_TYPE=Debug\ncmake --build build -j 2";
const lists = (text, more) => ({
  files: { "CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)\nproject(yard C)\n${text}\n`, ...more },
});
const GATE = "add_executable(gate gate.c)";

/** Each makes the first name, and has the other one in a place that a careless reader would take. */
const RENAMED = [
  ["gate", `${GATE}\nif(WIN32)\nset_target_properties(gate PROPERTIES OUTPUT_NAME gates)\nendif()`],
  ["gate", `${GATE}\nset_target_properties(gate PROPERTIES LIBRARY_OUTPUT_NAME gates)`],
  ["gate", "set(N gate)\nforeach(N gates)\nendforeach()\nadd_executable(${N} gate.c)"],
  ["gate", "foreach(each gate gates)\nset(N ${each})\nbreak()\nendforeach()\nadd_executable(${N} gate.c)"],
  ["gates", `${GATE}\nlist(APPEND CMAKE_MODULE_PATH \${CMAKE_SOURCE_DIR})\ninclude(CMakeNodes)`],
  ["gates", `${GATE}\nfunction(check_node name)\nadd_executable(\${name} gate.c)\nendfunction()\ncheck_node(gates)`],
  ["gated", `string(APPEND CMAKE_EXECUTABLE_SUFFIX d)\n${GATE}`],
  [
    "gates",
    `${GATE}\nset_property(TARGET gate PROPERTY OUTPUT_NAME gate)\nset_property(TARGET gate APPEND_STRING PROPERTY OUTPUT_NAME s)`,
  ],
];

const CMAKE = {
  files: { "gate.c": C, "filter.c": "int filter(void) { return 0; }\n" },
  cases: [
    made(
      CMAKE_BUILD,
      "build/gates",
      lists(`${GATE}\nset_target_properties(gate PROPERTIES RUNTIME_OUTPUT_NAME gates)`),
    ),
    made(CMAKE_BUILD, "build/gated", {
      ...lists(`${GATE}\nset_target_properties(gate PROPERTIES DEBUG_POSTFIX d)`),
      isUnread: true,
    }),
    made(CMAKE_BUILD, "build/gates", {
      ...lists(`${GATE}\nfunction(add_node name)\nadd_executable(\${name} gate.c)\nendfunction()\nadd_node(gates)`),
      isUnread: true,
    }),
    made(
      CMAKE_BUILD,
      "build/gates",
      lists(`${GATE}\ninclude(more.cmake)`, { "more.cmake": "add_executable(gates gate.c)" }),
    ),
    made("cmake -B build -DNAME=gates\ncmake --build build", "build/gates", {
      ...lists('set(NAME gate CACHE STRING "")\nadd_executable(${NAME} gate.c)'),
      isUnread: true,
    }),
    made("cmake -B build -DBUILD_SHARED_LIBS=ON\ncmake --build build", undefined, {
      ...lists("add_library(filter filter.c)\nadd_library(filters SHARED filter.c)"),
      library: "build/filter",
    }),
    made(
      CMAKE_BUILD,
      "build/gate",
      lists("add_subdirectory(say)\nadd_executable(gate main.c)\ntarget_link_libraries(gate yard::say)", {
        "main.c": "void say(void);\nint main(void) { say(); }\n",
        "say/CMakeLists.txt":
          "add_library(say STATIC ${PROJECT_SOURCE_DIR}/say/say.c)\nadd_library(yard::say ALIAS say)",
        "say/say.c": '#include <stdio.h>\nvoid say(void) { puts("@FILE@"); }\n',
      }),
    ),
    ...RENAMED.map(([name, text]) =>
      made(CMAKE_BUILD, `build/${name}`, {
        ...lists(text, { "CMakeNodes.cmake": "add_executable(gates gate.c)" }),
        isUnread: true,
      }),
    ),
    made("cmake -B build -DNAME=gates\ncmake --build build", "build/gates", {
      ...lists("if(NOT NAME)\nset(NAME gate)\nendif()\nadd_executable(${NAME} gate.c)"),
      isUnread: true,
    }),
    made(
      CMAKE_BUILD,
      "build/gate",
      lists("add_library(say OBJECT say.c)\nadd_executable(gate main.c $<TARGET_OBJECTS:say>)", {
        "main.c": "void say(void);\nint main(void) { say(); }\n",
        "say.c": '#include <stdio.h>\nvoid say(void) { puts("@FILE@"); }\n',
      }),
    ),
    fails("cmake -S native -B build", "build/gate", lists(GATE, { "native/a.c": "" })),
    absent(CMAKE_BUILD, "build/gates", { ...lists(GATE), ...FIXED }),
    fails("cmake -S native -B build", "build/gate", lists(GATE)),
  ],
};

const BACKEND = '[build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"\n';
const pythonPackage = (at, name, more = BACKEND) => ({
  [`${at}/pyproject.toml`]: `[project]\nname = "${name}"\nversion = "0.1.0"\nscripts = {start = "${name}:main", ${name}-node = "${name}:main"}\n${more}`,
  [`${at}/src/${name}/__init__.py`]: PYTHON,
  [`${at}/src/${name}/__main__.py`]: PYTHON,
});
const uvRun = (args, is = "made", more = {}) => ({
  path: "uv",
  args: `run ${args}`,
  is,
  build: "uv venv -q --clear",
  ...more,
});

const UV = {
  files: {
    ...pythonPackage("nodes/lidar", "lidar"),
    ...pythonPackage(
      "nodes/sonar",
      "sonar",
      `dependencies = ["lidar"]\n[tool.uv.sources]\nlidar = {path = "../lidar"}\n${BACKEND}`,
    ),
    ...pythonPackage("nodes/loose", "loose", ""),
    "nodes/lidar/run.py": PYTHON,
    "fleet/pyproject.toml": '[tool.uv.workspace]\nmembers = ["*"]\nexclude = [".venv"]\n',
    ...pythonPackage("fleet/tug", "tug"),
    ...pythonPackage("fleet/barge", "barge"),
    "requirements.txt": "",
  },
  cases: [
    made("uv sync --project nodes/lidar", "nodes/lidar/.venv/bin/start"),
    made("uv --directory nodes sync -q --project lidar", "nodes/lidar/.venv/bin/python", { args: "-m lidar" }),
    made("uv sync --project nodes/sonar", "nodes/sonar/.venv/bin/lidar-node"),
    made("uv sync --project fleet --package tug", "fleet/.venv/bin/start"),
    made("uv sync", ".venv/bin/barge-node", { from: "fleet" }),
    made("uv venv\nuv pip install -e nodes/lidar -r requirements.txt", ".venv/bin/start"),
    ...['members = ["[a-c]*"]', 'members = ["*"]\nexclude = ["t[u]g"]'].map((list) =>
      made("uv sync --project fleet/tug", "fleet/tug/.venv/bin/start", {
        files: { "fleet/pyproject.toml": `[tool.uv.workspace]\n${list}\n` },
      }),
    ),
    made("uv sync --project fleet/old/ferry", "fleet/old/ferry/.venv/bin/start", {
      files: {
        ...pythonPackage("fleet/old/ferry", "ferry"),
        "fleet/pyproject.toml": '[tool.uv.workspace]\nmembers = ["old/*"]\nexclude = ["ol*"]\n',
      },
    }),
    uvRun("--project fleet --package barge start"),
    uvRun("--project nodes/lidar -m lidar"),
    uvRun("--directory nodes/lidar run.py"),
    uvRun("--project nodes/lidar python -u nodes/lidar/run.py"),
    uvRun("--directory nodes/lidar nodes/lidar/run.py", "absent", FIXED),
    uvRun("--project nodes/lidr start", "absent", FIXED),
    absent("uv sync --project nodes/lidar", "nodes/lidar/.venv/bin/lidar_node", FIXED),
    absent("uv sync --project nodes/lidar", ".venv/bin/lidar-node", FIXED),
    absent("uv sync --project fleet/tug", "fleet/tug/.venv/bin/python", { args: "-m tug", ...FIXED }),
    absent("uv sync --project nodes/loose", "nodes/loose/.venv/bin/loose-node"),
    fails("uv sync", ".venv/bin/start"),
    fails("uv sync --project nodes/radar", "nodes/radar/.venv/bin/start"),
    fails("uv sync --project fleet --package brage", "fleet/.venv/bin/start", FIXED),
    fails("uv sync --project fleet/tug", "fleet/.venv/bin/start", {
      files: { "fleet/barge/pyproject.toml": "[project\n" },
    }),
    fails("uv venv --clear\nuv pip install nodes/lidar/ requirements.txt", ".venv/bin/start", FIXED),
    fails("uv venv\nuv pip install dist/lidar-0.1.0-py3-none-any.whl", ".venv/bin/start"),
    fails("uv venv\nuv pip install dist/*.whl", ".venv/bin/start"),
  ],
};

export const CASES = { cargo: CARGO, gcc: GCC, cmake: CMAKE, uv: UV };

export function graphOf({ build, path, args, library }) {
  const fields = [
    ...(build ? ["build: |", ...build.split("\n").map((line) => `  ${line}`)] : []),
    library ? `shared-library: ${library}` : `path: ${path}`,
    ...(args ? [`args: ${args}`] : []),
  ];
  const body = library ? ["operator:", ...fields.map((field) => `  ${field}`)] : fields;
  return `nodes:\n  - id: node\n${body.map((line) => `    ${line}\n`).join("")}`;
}

export function titleOf({ build, path, library, args, is }) {
  return `${build.replaceAll("\n", "; ")} -> ${[path ?? library, args ?? []].flat().join(" ")}: ${is}`;
}

const VERDICTS = { BUILD_INVALID: "fails", PATH_NOT_BUILT: "absent", PATH_MISSING: "absent" };

/** What a report says of the build, in the words of `is`. */
export function verdictOf({ errors, warnings }) {
  return [...errors, ...warnings].map(({ code }) => VERDICTS[code] ?? code).join() || "made";
}
