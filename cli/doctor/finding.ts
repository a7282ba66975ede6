/** One result of a check. A `problem` keeps ADL from working; a `warning` does not. */
export type Finding = { check: string; message: string } & (
  | { level: "ok" }
  | { level: "warning" | "problem"; fix: string }
);
