import { expect, test } from "vitest";
import { visit } from "../harness/site.ts";
import { startLog } from "../harness/stack.ts";

const MARKUP = '"><img src=x onerror="top.ran=1"><b id=planted>&amp;';
const DECISION = `${MARKUP}

<script>top.ran = 1</script><iframe src="https://example.com"></iframe><form><input name=q></form><style>main{display:none}</style>
<div class="banner" onclick="top.ran=1">click</div> <a href="javascript:top.ran=1">raw link</a> <svg onload="top.ran=1"></svg>

[link](javascript:top.ran=1) ![tracker](https://example.com/pixel.png)

\`\`\`mermaid
flowchart LR
  A["<img src=x onerror='top.ran=1'>"] --> B
  click B "javascript:top.ran=1"
\`\`\`

\`\`\`mermaid
not a diagram
\`\`\`
`;

// The second run switches the policy off, to show that the sanitising holds by itself.
test.each([false, true])("markup in every field stays text (policy off: %s)", async (bypassCSP) => {
  const log = await startLog();
  const fields = {
    title: MARKUP,
    author: MARKUP,
    project: MARKUP,
    factSheets: [MARKUP],
    editor: MARKUP,
    reason: MARKUP,
    status: "Approved",
  };
  const old = await log.create(fields);
  const { id } = await log.create({ ...fields, supersedes: [old.id] });
  await log.update(id, { ...fields, decision: DECISION });

  const name = encodeURIComponent(MARKUP);
  const { page, sees, problems } = await visit(log, "/", { bypassCSP });
  for (const path of [
    `/?q=${name}`,
    "/fact-sheets",
    `/fact-sheets?name=${name}`,
    `/projects?name=${name}`,
    `/entries/${old.id}`,
    `/entries/${id}/history`,
    `/entries/${id}/edit`,
    `/entries/${id}`,
  ]) {
    const response = await page.goto(new URL(path, page.url()).href, { waitUntil: "networkidle" });
    expect(response.headers()["content-security-policy"]).toMatch(
      /^default-src 'none'; script-src 'self';(?!.*unsafe)/,
    );
    await sees(MARKUP);
    expect(
      await page
        .locator(
          '#planted, img[src=x], main :is(script, style, iframe), .prose :is(form, input, svg, .banner, [onclick], [href^="javascript"])',
        )
        .count(),
      path,
    ).toBe(0);
    expect(await page.evaluate(() => top.ran), path).toBeUndefined();
  }
  await sees("could not be drawn");
  await sees("Image: tracker");
  expect(problems.filter((problem) => problem.startsWith("http"))).toEqual([]);
});
