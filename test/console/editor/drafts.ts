import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { createToken } from "../../graphql/seed.ts";
import { policyApi } from "../../services/policies/support.ts";
import { workersPolicy } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { expectText } from "../browser.ts";
import type { Stage } from "../stage.ts";

export function editorOf(page: Page) {
  const box = page.getByRole("textbox", { name: "YAML" });
  return {
    box,
    text: async () => (await box.waitFor(), await box.locator(".cm-line").allTextContents()).join("\n"),
    async fill(text: string) {
      await box.press("Control+a");
      await page.keyboard.insertText(text);
    },
  };
}

/** A policy that selects no cluster, so that these tests leave the fleet as it is. */
const idle = (name: string, priority = 0) => ({
  ...workersPolicy({ priority, clusterSelector: { matchLabels: { team: "nobody" } } }),
  metadata: { name },
});

export function draftTests(stage: Stage) {
  const latest = async (name: string) => (await policyApi(stage.fleet.service).get(name)).latestVersion;

  test("loads on its own page, marks an error at its numbered line, and completes from the schema", async () => {
    const { page, card, button, follow } = await stage.site.open("/policies");
    const scripts = () => page.evaluate(`performance.getEntriesByType("resource").map(({ name }) => name).join()`);
    await expectText(card("Health policies"), "workers");
    expect(await scripts()).not.toContain("/draft");
    await follow("Write or import a policy");
    const editor = editorOf(page);
    await editor.fill((await editor.text()).replace("selector:", "selektor:"));
    expect(await scripts()).toContain("/draft");
    await expectText(page.locator(".cm-lintRange-error").first(), "selektor");
    await button("Line 6").click();
    await expectText(page.locator(".cm-lineNumbers .cm-gutterElement").last(), "13");
    await expectText(page.locator(".cm-activeLine"), "selektor:");
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText("  prio");
    await page.keyboard.press("Control+Space");
    await page.getByRole("option", { name: "priority" }).click();
    expect(await editor.text()).toMatch(/\n {2}priority: $/);
  });

  test("takes no name that exists until told to, and copies a policy under a new one", async () => {
    await stage.fleet.api.apply(idle("taken", 1));
    const { page, card, button, dialog, act } = await stage.site.open("/draft");
    const editor = editorOf(page);
    const mode = { apiVersion: "fleetmedic/v1", kind: "ClusterMode", metadata: { name: "all" } };
    await editor.fill(stringify({ ...mode, spec: { mode: "observe", clusterSelector: { matchLabels: { a: "b" } } } }));
    await expectText(card("Manifest"), "must be HealthPolicy or RemediationBudget here");
    await editor.fill(stringify(idle("taken", 2)));
    await expectText(card("Manifest"), "The policy taken exists already.");
    for (const [name, verb] of [
      ["Apply at once", "Apply"],
      ["Roll out", "Start the rollout"],
    ] as const) {
      await button(name).click();
      await button(verb, dialog).click();
      await expectText(dialog, "taken", "Your draft is kept.");
      await button("Go back").click();
    }
    expect(await latest("taken")).toMatchObject({ version: 1 });
    await button("Let my draft replace v1").click();
    await act("Apply at once", "Apply");
    expect(await latest("taken")).toMatchObject({ version: 2 });

    await page.goto(`${stage.site.url}/draft?from=taken`);
    await editor.fill((await editor.text()).replace("name: taken", "name: copy"));
    await expectText(card("Manifest"), "This draft creates the policy copy.");
    await act("Apply at once", "Apply");
    expect([await latest("taken"), await latest("copy")]).toMatchObject([{ version: 2 }, { version: 1 }]);
  });

  test("keeps a draft through a conflict, a reload and a new tab, for its author alone", async () => {
    const { fleet, site } = stage;
    await fleet.api.apply(idle("shared", 1));
    const { page, card, button, dialog, act } = await site.open("/draft?from=shared");
    const editor = editorOf(page);
    await editor.fill(`# mine\n${stringify(idle("shared", 7))}`);
    await fleet.api.apply(idle("shared", 2));
    await button("Apply at once").click();
    await button("Apply", dialog).click();
    await expectText(dialog.getByRole("alert"), /version 2/);
    expect(await latest("shared")).toMatchObject({ version: 2 });

    await page.evaluate("sessionStorage.clear()");
    const other = await createToken(fleet.service, "colleague", "OPERATOR");
    await page.goto(`${site.url}/draft?from=shared#token=${other}`);
    await until("the colleague has the stored text", async () => !(await editor.text()).includes("# mine"));
    await page.goto(`${site.url}/draft?from=shared#token=${fleet.service.token}`);
    await expectText(editor.box, "# mine");
    await page.reload();
    await expectText(card("Manifest"), "has changed since this draft began from v1", /- priority: 1 \+ priority: 2/);
    await button("Let my draft replace v2").click();
    await act("Apply at once", "Apply");
    expect(await latest("shared")).toMatchObject({ version: 3 });
    await page.goBack();
    expect(await editor.text()).not.toContain("# mine");
  });
}
