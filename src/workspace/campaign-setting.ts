import type { CampaignSetting } from "../campaign/model";
import { realFileIn } from "../source/files";
import { UsageError } from "../source/usage-error";
import type { Project, Workspace } from "./workspace";

export function campaignSetting(
  workspace: Workspace,
  project: Pick<Project, "root" | "config" | "files">,
): CampaignSetting {
  const { options, cwd } = workspace;
  const { root = cwd, config, files } = project;
  // A mistyped root must not pass for one with no config.
  if (files.kind(root) !== "folder") throw new UsageError(`the root ${options.root} is no folder`);
  const planExists = (path: string): boolean => realFileIn(root, path, files) !== undefined;
  return {
    policy: config.campaign,
    provider: options.provider,
    workers: options.workers,
    planExists: options.requireExistingPlan ? planExists : undefined,
    filter: workspace.filterFor(project),
  };
}
