import { expect, test } from "vitest";
import { violations } from "../harness/accessibility.ts";
import { tokenFor } from "../harness/processes.ts";
import { visit } from "../harness/site.ts";
import { startLog } from "../harness/stack.ts";

const log = await startLog();
const { id } = await log.create({ title: "Behind a token" });

test.each([
  ["reader", []],
  ["editor", ["New decision", "Approve", "Reject", "Edit", "Supersede"]],
  ["admin", ["New decision", "Approve", "Reject", "Edit", "Supersede", "Delete"]],
])("a %s signs in, and sees only the buttons of that role", async (role, buttons) => {
  const token = await tokenFor(log.env, role, role);
  const { page, fill, press, sees } = await visit(log, `/entries/${id}`);
  await fill("Token", "adl_wrong");
  await press("Sign in");
  await sees("unknown or has been revoked");
  expect(await violations(page)).toEqual([]);

  await fill("Token", token);
  await press("Sign in");
  await sees("Behind a token", "h1");
  const labels = () => page.locator(":is(.top, main) :is(button, .button)").allTextContents();
  await expect.poll(async () => (await labels()).map((label) => label.replace(/\s/g, " "))).toEqual(buttons);

  await page.goto(new URL("/graphql", page.url()).href);
  await page.getByRole("button", { name: /Execute query/ }).click();
  await sees("Behind a token", ".result-window");

  await page.goBack();
  await press("Sign out");
  await sees("Sign in", "h1");
});
