import type { Settings } from "../../common/settings.ts";
import { tokens } from "../../graphql-server/admin.ts";
import { paint, table } from "../terminal.ts";

type Role = Parameters<ReturnType<typeof tokens>["create"]>[1];

export async function create(name: string, { role, json }: { role: Role; json?: boolean }, settings: Settings) {
  const token = await tokens(settings).create(name, role);
  console.log(json ? JSON.stringify({ name, role, token }) : token);
  if (!json)
    console.error("This is shown only once. Every request to this log now needs a token: put it in ADL_TOKEN.");
}

export async function list({ json = false }, settings: Settings) {
  const all = await tokens(settings).list();
  const rows = all.map(({ name, role, created, revoked }) => [name, role, created, revoked ?? ""]);
  const head = ["NAME", "ROLE", "CREATED", "REVOKED"].map((name) => paint.dim(name));
  console.log(
    json
      ? JSON.stringify(all)
      : all.length > 0
        ? table([head, ...rows])
        : "There are no tokens, so the log is open on loopback.",
  );
}

export async function revoke(name: string, { json = false }, settings: Settings) {
  await tokens(settings).revoke(name);
  console.log(json ? JSON.stringify({ name }) : `The token ${name} is revoked.`);
}

export async function reset({ json = false }, settings: Settings) {
  await tokens(settings).reset();
  console.log(
    json
      ? "[]"
      : "All tokens are gone. The log is open on loopback again, and so through any proxy there, unless ADL_REQUIRE_TOKENS is set.",
  );
}
