import { expect, test } from "vitest";
import { emit } from "../../graphql/seed.ts";
import { expectText } from "../browser.ts";
import type { Stage } from "../stage.ts";

export function explorerTests(stage: Stage) {
  test("explores the schema, and runs queries and subscriptions", async () => {
    const { fleet, site } = stage;
    const { page, card, button } = await site.open("/explorer");
    await button("Use cluster").click();
    await page.getByLabel("Variables").fill("{ name: shop }");
    await button("Run").click();
    await expectText(card("Result"), "The variables are not JSON");
    await page.getByLabel("Variables").fill('{ "name": "shop" }');
    await page.keyboard.press("Control+Enter");
    await expectText(card("Result"), '"qualifiedName": "management/default/shop"');
    await page.getByLabel("GraphQL").fill("subscription { nonsense }");
    await button("Run").click();
    await expectText(card("Result"), 'Cannot query field "nonsense"');

    await page.getByLabel("Find a type").fill("alerts");
    await button("Use remediationAlerts").click();
    const { eventCursor } = await fleet.service.query("{ eventCursor }");
    await page
      .getByLabel("GraphQL")
      .fill(
        (await page.getByLabel("GraphQL").inputValue()).replace("remediationAlerts", `$&(after: "${eventCursor}")`),
      );
    await button("Run").click();
    await expectText(card("Result"), "Listening");
    await emit(fleet.service, [{ type: "BUDGET_RELEASED", message: "Seen in the explorer." }]);
    await expectText(card("Result"), "Seen in the explorer.");
    await button("Stop").click();
    await button("Stop").waitFor({ state: "detached" });
  });

  test("runs the chosen operation, once on a double click, and shows a mutation's result", async () => {
    const { page, card, button, sent } = await stage.site.open("/explorer");
    const create = `tokenCreate(input: { name: "twice", role: VIEWER }) { accessToken { name } userErrors { code } }`;
    await page.getByLabel("GraphQL").fill(`subscription Tail { events { cursor } }\nmutation Make { ${create} }`);
    await page.getByLabel("Variables").fill("");
    await page.getByLabel("Operation to run").selectOption("Make");
    await button("Run").dblclick();
    await expectText(card("Result"), '"name": "twice"');
    expect(sent.filter((text) => text.includes("mutation Make"))).toHaveLength(1);
  });
}
