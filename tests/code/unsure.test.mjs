// Correct programs in unusual styles. Whether or not the reader follows them, none may get a warning.
// In a fixture, `==` starts a group and `---` a case. What stands above `~~` goes before the event loop.
import { describe, expect, test } from "vitest";
import { LOOPS, verdictOf } from "../support/code.mjs";
import { FIXTURES, textOf } from "../support/project.mjs";

const TESTS_A_NAME = {
  py: 'if name == "decoy":\n    step()\n',
  rs: 'if name.as_str() == "decoy" { step(); }\n',
  c: 'if (strcmp(name, "decoy") == 0) step();\n',
  cc: 'if (name == "decoy") step();\n',
};
const SENDS_A_NAME = {
  py: 'node.send_output("decoy", data)\n',
  rs: 'node.send_output("decoy".into(), m, d)?;\n',
  c: 'dora_send_output(node, "decoy", 5, data, size);\n',
  cc: 'send_output(node.send_output, "decoy", bytes);\n',
};

/** Each group's graph, how a case becomes a program, and a case that must get the warning. */
const GROUPS = {
  "handles the input `pose`": {
    setup: { inputs: ["pose"] },
    program: (language, body, before) => LOOPS[language](TESTS_A_NAME[language] + body, before),
    wrong: () => "",
    warning: "INPUT_UNHANDLED pose",
  },
  "sends `pose`": {
    setup: { outputs: ["pose"] },
    program: (language, body, before) => LOOPS[language](SENDS_A_NAME[language] + body, before),
    wrong: () => "",
    warning: "OUTPUT_NEVER_SENT pose",
  },
  "starts without `TOKEN`": {
    program: (language, start, before) =>
      language === "py"
        ? LOOPS.py("step()", before + start)
        : LOOPS.rs("step();", before).replace("let (mut", `${start} let (mut`),
    wrong: (language) => (language === "py" ? 'os.environ["TOKEN"]' : 'env::var("TOKEN").unwrap();'),
    warning: "ENV_REQUIRED TOKEN",
  },
  "acts without an input": {
    setup: { timer: "" },
    program: (language, before) => LOOPS[language](SENDS_A_NAME[language], before),
    wrong: () => "",
    warning: "NODE_STARVED subject",
  },
};

const WHOLE_PROGRAM = /(?<!Dora)\bNode\(|fn main|int main/;

describe.each(Object.keys(LOOPS))("%s", (language) => {
  const groups = textOf(FIXTURES, "correct-code", `${language}.txt`).split(/^== (.*)\n/m);
  for (let index = 1; index < groups.length; index += 2) {
    const { setup, program, wrong, warning } = GROUPS[groups[index]];
    const warningsOf = (text) => {
      const [body, before = ""] = text.split("~~\n").reverse();
      const whole = language === "py" ? `import os\nfrom dora import Node\n${text}` : text;
      const code = WHOLE_PROGRAM.test(text) ? whole : program(language, body.trimEnd(), before);
      return verdictOf(language, code, setup).filter((each) => !each.startsWith("unchecked"));
    };
    describe(groups[index], () => {
      test("the same program without that is reported", () => expect(warningsOf(wrong(language))).toEqual([warning]));
      test.each(groups[index + 1].split(/^---\n/m))("%j", (text) => expect(warningsOf(text)).toEqual([]));
    });
  }
});
