/** The keys are those of `[campaign]` in graphvet.toml. */
export type CampaignPolicy = Readonly<typeof DEFAULT_CAMPAIGN_POLICY>;

/** The default ceiling on each provider's parallel workers. */
export const SAFE_PARALLELISM: Readonly<Record<string, number>> = Object.freeze({
  chatgpt: 8,
  claude: 2,
  gemini: 3,
  local: 4,
});

export const DEFAULT_CAMPAIGN_POLICY = {
  /** The most workers that each provider takes at once. */
  providers: SAFE_PARALLELISM,
  default_provider: "chatgpt",
  /** A plan path starts with a prefix, or contains a marker. */
  plan_path_prefixes: ["tools/meta/apply/observe_plans/", "obsidian/"],
  plan_path_markers: ["/cycle_"],
};
