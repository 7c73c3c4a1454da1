/** The page makes its elements with this and never from markup, so users' names stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The number in `data-item` or `data-link` of the target, or of the nearest element around it. */
export function numberAt(target: EventTarget | null, name: "item" | "link"): number | undefined {
  const text = target instanceof Element ? target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) : undefined;
  return text ? Number(text) : undefined;
}
