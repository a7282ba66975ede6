import { Failure } from "../common/failure.ts";
import type { Context } from "./context.ts";
import type { Mutation, Query, Role } from "./generated.ts";

const ROLES: Role[] = ["reader", "editor", "admin"];

/** The least role for each root field. A new field does not compile until it is here. */
const NEEDED: Record<Exclude<keyof Query | keyof Mutation, "__typename">, Role> = {
  entry: "reader",
  existingEntry: "reader",
  entries: "reader",
  entriesBySource: "reader",
  lineage: "reader",
  factSheets: "reader",
  projects: "reader",
  archive: "reader",
  viewer: "reader",
  notes: "reader",
  createEntry: "editor",
  updateEntry: "editor",
  revertEntry: "editor",
  renameFactSheet: "editor",
  importEntries: "editor",
  importLinks: "editor",
  deleteEntry: "admin",
  // These write history as they are given it.
  restoreEntries: "admin",
  restoreRevisions: "admin",
  restoreLinks: "admin",
  restoreCounters: "admin",
};

/** Puts the check of the role before each resolver of a root type. */
export function guarded<Root extends object>(root: Root): Root {
  const fields = Object.entries(root).map(([field, resolve]) => {
    const needed = NEEDED[field as keyof typeof NEEDED];
    function checked(parent: unknown, args: unknown, context: Context) {
      const { name, role } = context.viewer;
      if (ROLES.indexOf(role) >= ROLES.indexOf(needed)) return resolve(parent, args, context);
      throw new Failure(
        "FORBIDDEN",
        `The token "${name}" has the role ${role}, and ${field} needs ${needed}. Use a token with that role.`,
      );
    }
    return [field, checked];
  });
  return Object.fromEntries(fields);
}
