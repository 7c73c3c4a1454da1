// The variables that a node's process would have. One from `--dotenv` may be a secret, and belongs in no message.
import { quoted } from "../../findings/wording";
import type { Unknown } from "../../project/unknown";
import { expandVariables } from "../dora/env";
import { envOf, type Flow, type FlowNode } from "../model";

/** For a name that only the dotenv file sets, `variable` gives `$NAME` in place of the value. */
function launchVariable(name: string, { setting }: Flow): string | undefined {
  const value = setting.variable(name);
  return value === `$${name}` ? setting.dotenv.get(name) : value;
}

/** Nothing, where it needs a variable that is not set. */
export const expanded = (text: string, flow: Flow): string | undefined =>
  expandVariables(text, (name) => launchVariable(name, flow));

export function variableOf(node: FlowNode, name: string, flow: Flow): string | undefined {
  const value = envOf(node, name);
  return value ? expanded(value.text, flow) : launchVariable(name, flow);
}

const CHOOSES_ENVIRONMENT =
  /^(VIRTUAL_ENV|UV_PYTHON|UV_PROJECT(_ENVIRONMENT)?|CONDA_(PREFIX|EXE|ENVS_\w+)|MAMBA_ROOT_PREFIX)$/;

/** The report names each environment that is judged, and must not show a value from the dotenv file. */
export function environmentFromDotenv({ setting }: Flow): Unknown | undefined {
  const name = [...setting.dotenv.keys()].find(
    (each) => CHOOSES_ENVIRONMENT.test(each) && setting.variable(each) === `$${each}`,
  );
  return name
    ? { reason: `the dotenv file sets ${quoted(name)}, which may choose its environment; set it in this shell` }
    : undefined;
}
