import { counted } from "../../common/counted.ts";
import { quote } from "../../common/failure.ts";
import { lookAlikes } from "../../graphql-server/admin.ts";
import type { Backend } from "../../mcp-server/backend/client.ts";
import { FactSheetsDocument } from "../../mcp-server/generated.ts";
import { allEntries } from "../all-entries.ts";
import { type CheckedFragment, CheckupDocument } from "../generated.ts";
import type { Finding } from "./finding.ts";

const OLD_DAYS = 90;

const isOld = (entry: CheckedFragment) => Date.now() - Date.parse(entry.created) > OLD_DAYS * 86_400_000;

const RULES: { check: string; applies(entry: CheckedFragment): boolean; fix: string }[] = [
  {
    check: "superseded with no successor",
    applies: ({ standing, supersededBy }) => standing === "Superseded" && supersededBy.length === 0,
    fix: "Link it with `adl update SUCCESSOR --supersedes REF`, or run `adl update REF --standing deprecated`.",
  },
  {
    check: `proposals older than ${OLD_DAYS} days`,
    applies: (entry) => entry.status === "Proposed" && entry.standing === "Current" && isOld(entry),
    fix: "Decide it: `adl update REF --status approved`, or `--standing rejected`.",
  },
  {
    check: "edited since approval",
    applies: ({ editedSinceApproval }) => editedSinceApproval,
    fix: "Read `adl get REF --history`, then run `adl update REF --status approved`.",
  },
  {
    check: "no fact sheet",
    applies: ({ factSheets, standing }) => factSheets.length === 0 && standing === "Current",
    fix: "Run `adl update REF --fact-sheets NAME`, so that a search by system finds it.",
  },
];

export async function checkLog(backend: Backend): Promise<Finding[]> {
  const idsByRef = new Map<string, string[]>();
  const found = RULES.map((rule) => ({ ...rule, refs: [] as string[] }));
  for await (const entry of allEntries(backend, CheckupDocument)) {
    idsByRef.set(entry.ref, [...(idsByRef.get(entry.ref) ?? []), entry.id]);
    for (const { applies, refs } of found) if (applies(entry)) refs.push(entry.ref);
  }
  const { factSheets } = await backend.request(FactSheetsDocument, {});

  return [
    finding(
      "duplicate numbers",
      [...idsByRef].filter(([, ids]) => ids.length > 1).map(([ref, ids]) => `${ref} (${ids.join(", ")})`),
      "Use the ids. Or delete one entry, give its file a free number, and import that.",
    ),
    ...found.map(({ check, refs, fix }) => finding(check, refs, fix)),
    finding(
      "near-duplicate fact sheets",
      lookAlikes(factSheets.map(({ name }) => name)).map((pair) => pair.map(quote).join(" and ")),
      "If they are the same, merge them with the GraphQL mutation renameFactSheet.",
    ),
  ];
}

function finding(check: string, cases: string[], fix: string): Finding {
  if (cases.length === 0) return { check, level: "ok", message: "None." };
  const rest = cases.length > 20 ? `; and ${counted(cases.length - 20, "other")}` : "";
  return { check, level: "warning", message: `${cases.slice(0, 20).join("; ")}${rest}.`, fix };
}
