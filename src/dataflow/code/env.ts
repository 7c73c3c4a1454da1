// What the code says of each node's `env`.

import { fits, isNearMiss, isPattern, type Name } from "../../code/names";
import { hasWordFor, nearStrings, spells } from "../../code/strings";
import { memoize } from "../../source/memo";
import type { Scalar } from "../../source/tree";
import { contractOf } from "../contracts/node-contract";
import { valuesIn } from "../dora/env";
import { envOf, type Flow, type FlowNode, type Program } from "../model";
import { launchedOf } from "../project/arguments";
import { codeOfParts } from "./code";

/** dora, the shell or Cargo sets these. */
const SET_AT_LAUNCH = /^(DORA_(NODE|RUNTIME)_CONFIG|PYTHONUNBUFFERED|VIRTUAL_ENV|CARGO\w*|HOME|PATH|PWD|USER)$/;

export interface MisspeltKey {
  readonly key: Scalar;
  /** The variables that the node reads, that the graph leaves unset, and that the key is a near miss of. */
  readonly near: readonly Name[];
  /** The node may read further variables, so the key may be right as it is. */
  readonly isOpen: boolean;
}

export const misspeltEnvOf: (node: FlowNode, flow: Flow) => MisspeltKey[] = memoize((node: FlowNode, flow: Flow) => {
  const keys = valuesIn(node.written.env).map(({ key }) => key);
  if (keys.length === 0) return [];
  const { files } = flow.setting;
  const parts = codeOfParts(node, flow);
  const declared = Array.from(contractOf(node, flow)?.env ?? [], ([text, { key }]): Name => ({ text, at: key }));
  if (parts.length + declared.length === 0 || parts.some((code) => code.isStartedByHand)) return [];
  const known = [...parts.flatMap(({ facts }) => facts.env), ...declared];
  return keys.flatMap((key) => {
    if (known.some(({ text }) => fits(text, key.text)) || parts.some(({ source }) => spells(source, key.text, files)))
      return [];
    // A read may stand in code that was not followed.
    const read = [...known, ...parts.flatMap(({ source }) => nearStrings(source, key.text, "variable", files))];
    const near = read.filter(({ text }) => !isPattern(text) && isNearMiss(key.text, text) && !envOf(node, text));
    const distinct = near.filter(({ text }, index) => near.findIndex((other) => other.text === text) === index);
    const isOpen = parts.some(({ facts }) => facts.readsAnyEnv);
    const mayBeRead = () => parts.some(({ facts, source }) => facts.readsAnyEnv && hasWordFor(source, key.text, near));
    return near.length > 0 && !mayBeRead() ? [{ key, near: distinct, isOpen }] : [];
  });
});

/** It runs on another machine, or through a wrapper that may set variables. */
function mayGetOtherVariables(node: FlowNode, flow: Flow): boolean {
  const { programs } = node;
  const isWrapper = (program: Program): boolean =>
    program.origin === "file" &&
    !program.isScript &&
    launchedOf(program, flow) !== undefined &&
    (!/(^|\/)(python[\d.]*|uv)$/.test(program.at.text) || /\benv\b/.test(program.args?.text ?? ""));
  return node.isRemote || programs.some(isWrapper);
}

/** The variables that the node fails without and will not get, less those that a misspelt key was meant to set. */
export function missingEnvOf(node: FlowNode, flow: Flow): Name[] {
  const isMissing = (name: string): boolean =>
    !envOf(node, name) && !SET_AT_LAUNCH.test(name) && flow.setting.variable(name) === undefined;
  const isMeant = (name: string): boolean =>
    misspeltEnvOf(node, flow).some(({ near }) => near.some(({ text }) => text === name));
  const required = codeOfParts(node, flow).flatMap(({ facts }) => facts.requiredEnv);
  const missing = required.filter(({ text }) => isMissing(text) && !isMeant(text));
  return missing.length > 0 && mayGetOtherVariables(node, flow) ? [] : missing;
}
