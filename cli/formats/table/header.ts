import { badInput, quote } from "../../../common/failure.ts";
import { columnOf, type Field, fieldOf } from "../labels.ts";
import { plain } from "../vocabulary.ts";
import { isFilled, oneLine } from "./cells.ts";

export type Role = Field | "checksum" | "ignore";

/** A column with no role becomes a section of the decision. */
export interface Column {
  name: string;
  role?: Role;
  /** Its name, such as Description, is also usual in tables that hold no decisions. */
  vague?: boolean;
}

export interface Header {
  index: number;
  columns: Column[];
  /** How many different roles its columns have. */
  rating: number;
}

/** The user's `--map`, by the key of each column's name. */
type Mapping = Map<string, Role>;

const ROLES: Role[] = [
  "title",
  "decision",
  "status",
  "standing",
  "author",
  "date",
  "lastEdited",
  "factSheets",
  "project",
  "number",
  "id",
  "supersedes",
  "supersededBy",
  "amends",
  "amendedBy",
  "relatesTo",
  "ignore",
];

/** The roles that several columns can have at once, as Author and Deciders do. */
const SHARED = new Set<Role>([
  "author",
  "factSheets",
  "supersedes",
  "supersededBy",
  "amends",
  "amendedBy",
  "relatesTo",
  "ignore",
]);

const MAX_ROWS_ABOVE = 50;

export const keyOf = (name: string) => plain(name).replace(/[\s_-]/g, "");

const roleNamed = (name: string) => ROLES.find((role) => role.toLowerCase() === keyOf(name));

export function mappingOf(map: Record<string, string>): Mapping {
  return new Map(
    Object.entries(map).map(([column, field]) => {
      const role = roleNamed(field) ?? fieldOf(field);
      if (role) return [keyOf(column), role];
      throw badInput(`--map names the unknown field ${quote(field)}. Use one of ${ROLES.join(", ")}.`);
    }),
  );
}

/** A role goes to the column mapped to it, else to the one with its very name, else to the first synonym. */
function columnsOf(cells: string[], mapping: Mapping): Column[] {
  const columns = cells.map((cell): Column => ({ name: oneLine(cell), role: mapping.get(keyOf(cell)) }));
  const taken = new Set(columns.map(({ role }) => role));
  const exact = (name: string) => (keyOf(name) === "checksum" ? "checksum" : roleNamed(name));
  // Beside an ID, a Key is that of a ticket.
  const vague = (name: string) => (columnOf(name) === "number" && taken.has("id") ? undefined : columnOf(name));
  for (const recognise of [exact, fieldOf, vague]) {
    for (const column of columns) {
      const role = column.role ? undefined : recognise(column.name);
      if (!role || (taken.has(role) && !SHARED.has(role))) continue;
      column.role = role;
      column.vague = recognise === vague;
      taken.add(role);
    }
  }
  return columns;
}

const width = ({ columns }: Header) => columns.filter(({ name }) => name).length;

/** The row near the top that names the most fields, which may still lack a title. */
export function likeliestHeader(rows: string[][], mapping: Mapping): Header | undefined {
  return [...rows.entries()]
    .filter(([, cells]) => cells.some(isFilled))
    .slice(0, MAX_ROWS_ABOVE)
    .map(([index, cells]) => {
      const columns = columnsOf(cells, mapping);
      return { index, columns, rating: new Set(columns.flatMap(({ role }) => role ?? [])).size };
    })
    .sort((a, b) => b.rating - a.rating || Number(width(b) > 1) - Number(width(a) > 1))[0];
}

export const has = (columns: Column[], wanted: Role) => columns.some(({ role }) => role === wanted);

/** Refuses a file that has no table of decisions, or lacks a column that the map names. */
export function checkHeaders(headers: Header[], map: Record<string, string>) {
  const columns = headers.flatMap((header) => header.columns).filter(({ name }) => name);
  if (columns.length === 0) throw badInput("The table is empty. It needs a row of headers, one of them Title.");
  const seen = `The headers are ${columns
    .slice(0, 30)
    .map(({ name }) => quote(name))
    .join(", ")}.`;
  const absent = Object.keys(map).find((given) => !columns.some(({ name }) => keyOf(name) === keyOf(given)));
  if (absent !== undefined) throw badInput(`--map names the column ${quote(absent)}, which the table lacks. ${seen}`);
  if (has(columns, "title")) return;
  const likely = columns.find(({ role }) => !role || role === "decision")?.name ?? "Column";
  throw badInput(`No column holds the title. ${seen} Name it, as in --map ${quote(`${likely}=title`)}.`);
}
