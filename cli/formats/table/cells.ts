/** What a spreadsheet would run, and the guard itself, so that guarding can be undone. */
const NEEDS_GUARD = /^(?:['\t\r\n]|\s*[=+\-@＝＋－＠])/;

export const guard = (text: string) => (NEEDS_GUARD.test(text) ? `'${text}` : text);

export const unguard = (cell: string) =>
  cell.startsWith("'") && NEEDS_GUARD.test(cell.slice(1)) ? cell.slice(1) : cell;

export const joinList = (items: string[]) => items.map((item) => item.replace(/[\\;\r\n]/g, "\\$&")).join("; ");

export const splitList = (cell: string) =>
  (cell.match(/(?:\\[\\;\r\n]|[^;\r\n])+/g) ?? [])
    .map((item) => item.trim().replace(/\\([\\;\r\n])/g, "$1"))
    .filter(Boolean);

export const isFilled = (cell: string) => cell.trim() !== "";

export const oneLine = (cell: string) => cell.replace(/\s+/g, " ").trim();
