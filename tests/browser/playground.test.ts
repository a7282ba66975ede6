import { expect, test } from "vitest";
import { openPage } from "../harness/browser.ts";
import { graphqlOrigin } from "../harness/processes.ts";
import { startLog } from "../harness/stack.ts";

test("the playground runs its first example, and loads nothing from other hosts", async () => {
  const log = await startLog();
  await log.create({ title: "Seen in the playground" });
  const { page, problems } = await openPage(`${graphqlOrigin(log.env)}/graphql`);

  await page.getByRole("tab", { name: "Approve" }).waitFor();
  await page.getByRole("button", { name: /Execute query/ }).click();

  await expect.poll(() => page.locator(".result-window").innerText()).toContain("Seen in the playground");
  expect(problems).toEqual([]);
});
