// The editor's page as one file that needs nothing else.
import { createHash } from "node:crypto";
import type { Inspection } from "../../api/inspection";
import { UsageError } from "../../source/usage-error";
import { pageDataOf } from "./drawings";
import type { Embedded, PageData } from "./page-data";
import { markup } from "./style";

/** The build of `page/`. */
export interface PageCode {
  readonly script: string;
  readonly style: string;
}

const hashOf = (code: string): string => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;

/** The graph must be readable. Users' text is only in the title and in the data, and the policy runs only our script. */
export async function toHtml(
  inspection: Inspection,
  showsClocks: boolean,
  { script, style }: PageCode,
): Promise<string> {
  const dataOf = async (clocks: boolean) => (await pageDataOf(inspection, { clocks }))?.data as PageData;
  const plain = await dataOf(false);
  const withClocks = await (plain.hasClocks ? dataOf(true) : undefined)?.catch((error: unknown) => {
    // The clock wiring alone may pass the limit of a layout.
    if (showsClocks || !(error instanceof UsageError)) throw error;
    return undefined;
  });
  const embedded: Embedded = { plain: { ...plain, hasClocks: !!withClocks }, withClocks };
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${markup(plain.title)}</title>
<style>${style}</style>
</head>
<body${showsClocks ? " data-clocks" : ""}>
<noscript>This picture needs JavaScript. An SVG from \`graphvet graph\` does not.</noscript>
<script id="data" type="application/json">${JSON.stringify(embedded).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
