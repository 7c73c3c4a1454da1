// The format of `setup.cfg` and `entry_points.txt`.

/** The `key = value` and `key: value` lines of one section of an INI file. An indented line continues the value before it. */
export function iniSection(text: string, wanted: string): Map<string, string> {
  const values = new Map<string, string>();
  let section: string | undefined;
  let open: { key: string; indent: number } | undefined;
  for (const line of text.split(/\r?\n/)) {
    const indent = line.search(/\S/);
    const content = line.trim();
    if (indent < 0 || /^[#;]/.test(content)) continue;
    if (open && indent > open.indent) values.set(open.key, `${values.get(open.key)}\n${content}`);
    else if (content.startsWith("[")) [section, open] = [content.slice(1).replace(/\].*/, "").trim(), undefined];
    else if (section === wanted) {
      const [key, value] = splitPair(content, /[=:]/);
      open = { key, indent };
      values.set(key, value);
    }
  }
  return values;
}

export function splitPair(line: string, separator: RegExp): [key: string, value: string] {
  const at = line.search(separator);
  return at < 0 ? [line.trim(), ""] : [line.slice(0, at).trim(), line.slice(at + 1).trim()];
}
