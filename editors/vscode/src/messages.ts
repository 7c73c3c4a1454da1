// What the extension and the page with the picture tell each other.

/** With a `problem`, the page keeps the picture that it has. */
export type ToPage =
  { readonly svg: string; readonly hasClocks: boolean; readonly edition: number } | { readonly problem: string };

export type FromPage =
  | { readonly kind: "ready" }
  | { readonly kind: "clocks"; readonly shown: boolean }
  | { readonly kind: "open"; readonly link: number; readonly edition: number };
