import { COLUMNS, FIELDS, plain, SECTIONS } from "./vocabulary.ts";

export type Field = keyof typeof FIELDS;
export type Section = keyof typeof SECTIONS;

const MAX_LABEL = 80;

/** "Decision-Makers", "decisionMakers" and "👥 Decision maker(s):" are one label. */
const keyOf = (label: string) => plain(label).replace(/[^\p{L}]/gu, "") || label.trim();

function lookUpIn<Name extends string>(table: Record<Name, string[]>) {
  const names = new Map(
    (Object.keys(table) as Name[]).flatMap((name) => table[name].map((label) => [keyOf(label), name] as const)),
  );
  return (label: string): Name | undefined => {
    if (label.length > MAX_LABEL) return undefined;
    const whole = names.get(keyOf(label));
    if (whole || !/[/(（|]/.test(label)) return whole;
    // "Statut / Status", "状態 (Status)" and "Date (UTC)"
    const [first = "", second = ""] = label.split(/[/(（|]/);
    return names.get(keyOf(first)) ?? (/\p{Script=Latin}/u.test(first) ? undefined : names.get(keyOf(second)));
  };
}

/** The field that a label, heading or column header names. */
export const fieldOf = lookUpIn(FIELDS);

export const columnOf = lookUpIn(COLUMNS);

export const sectionOf = lookUpIn(SECTIONS);
