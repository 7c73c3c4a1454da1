import { describe, names, quoted } from "../../findings/wording";
import { slot } from "../fields";
import { type CampaignRule, onTarget } from "../rule";
import { examples } from "../rule-examples";

export const planPath: CampaignRule = {
  code: "CR005",
  severity: "error",
  summary: "`plan_path` is outside the places for plans",
  why: "The dispatcher opens this path. One that is absolute or has `..` could name any file.",
  remedy: "Use a relative path under `tools/meta/apply/observe_plans/` or `obsidian/`, or one that contains `/cycle_`.",
  examples: examples("obsidian/", "obsidian/../../"),
  check: onTarget("plan_path", ({ tree, setting: { policy } }) => {
    const { text = "", value, at } = slot(tree, "plan_path");
    const { plan_path_prefixes: prefixes, plan_path_markers: markers } = policy;
    const escapes = /^([\\/~]|[a-z]:)/i.test(text) || text.split(/[\\/]/).includes("..");
    const isInPlace = prefixes.some((each) => text.startsWith(each)) || markers.some((each) => text.includes(each));
    if (isInPlace && !escapes) return `${quoted(text)} is in a place for plans`;
    const detail = `\`plan_path\` is ${describe(value)}, which ${escapes ? "is absolute or has a `..` segment" : "is outside the places for plans"}`;
    const marked = markers.length > 0 ? `, or that contains ${names(markers, "or")}` : "";
    const hint = `Use a relative path without \`..\` that starts with ${names(prefixes, "or")}${marked}.`;
    return { at, detail, hint };
  }),
};
