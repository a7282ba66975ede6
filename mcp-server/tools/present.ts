import type { EntryFieldsFragment } from "../generated.ts";

/** An entry as a tool returns it: without what is empty or false, since a model pays for every word. */
export function present(entry: EntryFieldsFragment): Partial<EntryFieldsFragment> {
  const isEmpty = (value: unknown) => value === null || value === false || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(
    Object.entries(entry).filter(([field, value]) => field === "factSheets" || !isEmpty(value)),
  );
}
