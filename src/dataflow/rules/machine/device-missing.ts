import { basename, dirname, join } from "node:path";
import { quote } from "shlex";
import { names, quoted } from "../../../findings/wording";
import { groupBy } from "../../../graph/digraph";
import type { Span } from "../../../source/file";
import type { DeviceAccess } from "../../../source/probes";
import { pasted } from "../../machine/commands";
import { machineOf } from "../../machine/environments";
import { expanded } from "../../machine/variables";
import { envLayersOf, envOf, type Flow, type Program } from "../../model";
import { withoutComments } from "../../project/arguments";
import { placeOf, wordIn } from "../../remedies/words";
import { inNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";
import { forNodes, type MachineRule } from "./rule";

/** A whole path: no pattern, and no place for the node to fill in. */
const DEVICE = /^\/dev\/[\w./:+@#-]*\w$/;
/** A node makes these itself, or each process has its own. */
const NO_DEVICE = /^\/dev\/((shm|mqueue|hugepages|fd|tcp|udp)(\/|$)|(std(in|out|err)|tty)$)/;
const SERIAL_PORT = /^(tty(USB|ACM|AMA|THS|CH\d+USB)\d|(tty|cu)\.usb)/;
const MOST_LIKE_DEVICES = 8;

interface Use {
  readonly path: string;
  /** A value from `--dotenv` is never shown. */
  readonly shown: string;
  readonly program: Program;
  readonly at: Span;
}

const devicesIn = (text: string): string[] =>
  text.split(",").flatMap((each) => (DEVICE.test(each.trim()) && !NO_DEVICE.test(each.trim()) ? each.trim() : []));

function* usesOf(program: Program, flow: Flow): Iterable<Use> {
  const { node } = program;
  for (const key of new Set(envLayersOf(node).flatMap((layer) => [...layer.keys()]))) {
    const { text = "", value } = envOf(node, key) ?? {};
    const isSecret = (text.match(/\w+/g) ?? []).some((name) => text.includes("$") && flow.setting.dotenv.has(name));
    for (const path of devicesIn(expanded(text, flow) ?? ""))
      if (value) yield { path, shown: isSecret ? text : path, program, at: value };
  }
  const args = program.origin === "shell" ? undefined : program.args;
  if (!args) return;
  for (const word of withoutComments(args.text).kept.match(/[^\s"']+/g) ?? []) {
    for (const path of devicesIn(word.replace(/^[\w.:-]+=/, "")))
      yield { path, shown: path, program, at: placeOf(wordIn(args, path)) };
  }
}

/** `/dev/ttyUSB0:115200` names a port and its speed. */
function accessTo(path: string, flow: Flow): DeviceAccess | undefined {
  const { device } = machineOf(flow);
  return device(path) ?? device(path.replace(/[:@]\d+$/, ""));
}

/** A board is `ttyUSB` or `ttyACM` by its chip, and its number changes with the order of plugging in. */
function likeDevices(path: string, { setting: { files } }: Flow): string[] {
  const [folder, name] = [dirname(path), basename(path)];
  const kindOf = (each: string): string => each.replace(/\d+$/, "");
  const isSerial = /^(tty|cu\.)/.test(name) || path.startsWith("/dev/serial/");
  const beside = files.list(folder).filter((each) => folder !== "/dev" || kindOf(each) === kindOf(name));
  const ports = isSerial ? files.list("/dev").filter((each) => SERIAL_PORT.test(each)) : [];
  return [...new Set([...beside.map((each) => join(folder, each)), ...ports.map((each) => `/dev/${each}`)])];
}

function hintForAbsent({ path, shown }: Use, flow: Flow): string {
  const like = shown === path ? likeDevices(path, flow) : undefined;
  if (!like) return "Plug it in, or correct the variable in the dotenv file.";
  if (like.length === 0) return "Plug it in, or correct the path. No device of its kind is here.";
  return `Plug it in, or name one that is here: ${names(like, "or", MOST_LIKE_DEVICES)}.`;
}

function hintForDenied({ shown }: Use, { group, groupMayReadAndWrite }: DeviceAccess): string {
  if (groupMayReadAndWrite && !/^(root|wheel|\d+)$/.test(group))
    return `The group ${quoted(group)} owns it. Run ${pasted(`sudo usermod -aG ${quote(group)} "$USER"`)}, and log in again.`;
  const word = shown.includes("$") ? `"${shown}"` : quote(shown);
  return `The group ${quoted(group)} owns it. Run ${pasted(`sudo chmod a+rw ${word}`)}; a udev rule makes that last.`;
}

export const deviceMissing: MachineRule = {
  code: "DEVICE_MISSING",
  severity: "warning",
  summary: "An env value or an argument names a device that is not there, or that this user may not use",
  why:
    "A serial port or a camera gets another number when it is plugged in again, and a new user is not in the group " +
    "that owns it. The node fails when it opens the device. graphvet only looks, and never opens it.",
  remedy: "Plug the device in, or name the one that is there; or join the group that owns it.",
  examples: examplesIn(
    "plain",
    PLAIN.replace("camera.py\n", "camera.py\n    env: {CAMERA: /dev/video0}\n"),
    "/dev/video0",
    "/dev/video2",
  ),
  *check(flow) {
    const local = flow.programs.filter(({ node, origin }) => !node.isRemote && origin !== "dynamic");
    const uses = local.flatMap((program) => [...usesOf(program, flow)]);
    for (const [path, same] of groupBy(uses, (use) => use.path)) {
      const access = accessTo(path, flow);
      const [first] = same;
      if (access?.mayReadAndWrite) continue;
      const problem = access ? "this user may not read and write it" : "it is not there";
      yield {
        ...inNode(first.program.node, first.at),
        detail: `${forNodes(same, "names", "name")} the device ${quoted(first.shown)}, but ${problem}`,
        hint: access ? hintForDenied(first, access) : hintForAbsent(first, flow),
      };
    }
  },
};
