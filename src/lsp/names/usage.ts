// The name under the cursor, and each graph that may use it.

import { parseCampaign } from "../../campaign/examine";
import { type Campaign, readCampaign } from "../../campaign/model";
import type { Flow } from "../../dataflow/model";
import { type SourceFile, Unreadable } from "../../source/file";
import type { Checker } from "../checker";
import { flowOf, readWith, usersOf } from "../flows";
import { mentionsInCampaign } from "./campaign";
import { mentionsInFlow } from "./dataflow";
import { keyOf, type Mention, mentionAt } from "./mention";

/** One graph, as far as names go. */
export interface Reading {
  readonly file: SourceFile;
  readonly flow?: Flow;
  readonly mentions: readonly Mention[];
  /** How many things dora would refuse in it. */
  readonly refusals: number;
  /** With other text in some files. Nothing if it then cannot be read. */
  again(files: ReadonlyMap<string, SourceFile>): Reading | undefined;
}

function flowReading(flow: Flow): Reading {
  return {
    file: flow.tree.file,
    flow,
    mentions: mentionsInFlow(flow),
    refusals: flow.notes.of("GRAPH_INVALID").length,
    again(files) {
      const changed = readWith(flow.tree.file, flow.setting, files);
      return changed instanceof Unreadable ? undefined : flowReading(changed);
    },
  };
}

function campaignReading(campaign: Campaign): Reading {
  const { file } = campaign.tree;
  return {
    file,
    mentions: mentionsInCampaign(campaign),
    refusals: 0,
    again(files) {
      const tree = parseCampaign(files.get(file.path) ?? file);
      return tree instanceof Unreadable ? undefined : campaignReading(readCampaign(tree, campaign.setting));
    },
  };
}

export interface NameAtCursor {
  readonly mention: Mention;
  readonly reading: Reading;
}

export function nameAt(checker: Checker, offset: number): NameAtCursor | undefined {
  const campaign = checker.verdict().inspection?.examined.campaign;
  const { flow, path = campaign?.tree.file.path } = flowOf(checker) ?? {};
  const reading = campaign ? campaignReading(campaign) : flow && flowReading(flow);
  const mention = reading && path !== undefined ? mentionAt(reading.mentions, path, offset) : undefined;
  return reading && mention && { mention, reading };
}

export interface Usage {
  readonly readings: readonly Reading[];
  /** Each place once. */
  readonly mentions: readonly Mention[];
  /** Graphs that may use the name, but cannot be read. */
  readonly unreadable: readonly Unreadable[];
}

/** A name that stands in a module concerns each dataflow that uses that module. */
export function usageOf({ mention, reading }: NameAtCursor, { workspace, buffers }: Checker): Usage {
  const key = keyOf(mention.of.at);
  const placeOf = ({ path }: SourceFile): string => buffers.realPathOf(path);
  const readings = new Map([[placeOf(reading.file), reading]]);
  const mentions = new Map<string, Mention>();
  const unreadable: Unreadable[] = [];
  const searched = new Set<string>();
  for (const { mentions: all, flow } of readings.values()) {
    for (const each of all.filter(({ of }) => keyOf(of.at) === key)) {
      mentions.set(`${each.offset} ${keyOf(each.scalar)}`, each);
      const { path } = each.scalar.file;
      // The graph's own file is searched for too: a module whose header is misspelt looks like a dataflow.
      if (!flow || searched.has(path)) continue;
      searched.add(path);
      for (const user of usersOf(path, workspace)) {
        if (user instanceof Unreadable) unreadable.push(user);
        else if (!readings.has(placeOf(user.tree.file))) readings.set(placeOf(user.tree.file), flowReading(user));
      }
    }
  }
  return { readings: [...readings.values()], mentions: [...mentions.values()], unreadable };
}
