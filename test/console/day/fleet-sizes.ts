import { expect, test } from "vitest";
import { startSimulator } from "../../../src/simulator/simulator.ts";
import { seedCluster } from "../../graphql/seed.ts";
import { onCleanup } from "../../support/cleanup.ts";
import { startService } from "../../support/service.ts";
import { expectText, serveSite } from "../browser.ts";

export function fleetSizesTests() {
  test("offers an empty fleet its first cluster, which starts observed", async () => {
    const sim = await startSimulator({ nodeBytes: 2000, owner: false });
    onCleanup(() => sim.stop());
    sim.addCluster({ name: "first", machines: 3 });
    const site = await serveSite(await startService());
    const { page, card, button, dialog, confirm, follow } = await site.open("/");
    await button("Register a cluster", card("No clusters yet")).click();
    await dialog.getByLabel("Name").fill("management");
    await dialog.getByLabel("Kubeconfig").fill("not a kubeconfig");
    await button("Register").click();
    await expectText(dialog.getByRole("alert").first(), /kubeconfig/i);
    await dialog.getByLabel("Kubeconfig").fill(sim.kubeconfig());
    await confirm("Register");
    await expectText(page.getByRole("main"), "3 Machines in 1 cluster, 1 only observed", "Nothing checks 3 Machines");

    await follow("first");
    await button("Change mode").click();
    await dialog.getByLabel("Approve").check();
    await confirm("Set the mode");
    await expectText(card("Connection"), "Approve: repairs once a person approves");
  });

  test("draws 5,000 clusters with few elements, names the sick one, and folds its held Machines", async () => {
    const service = await startService({ role: "api" });
    const held = ["a", "b", "c"].map((name) => ({
      name: `sick-${name}`,
      state: "UNHEALTHY" as const,
      message: "Its Node is not Ready.",
      holds: ["TRIGGER_IF" as const],
    }));
    await seedCluster(service, { name: "sick", machines: held });
    const { database } = service.backend;
    const model = await seedCluster(service, { name: "well", machines: [{ name: "well-a" }] });
    await database.$executeRaw`
      INSERT INTO clusters SELECT copy.* FROM clusters c, generate_series(1001, 5998) n,
        jsonb_populate_record(c, jsonb_build_object('id', n, 'uid', n::text, 'name', 'well-' || n)) copy
      WHERE c.id = ${model}`;
    await database.$executeRaw`
      INSERT INTO cluster_statuses SELECT copy.* FROM cluster_statuses s, generate_series(1001, 5998) n,
        jsonb_populate_record(s, jsonb_build_object('cluster_id', n)) copy
      WHERE s.cluster_id = ${model}`;

    await database.registration.updateMany({ data: { problem: "Its token has expired" } });

    const { page, card } = await (await serveSite(service)).open("/");
    await expectText(page.getByRole("main"), /The clusters of the registration \S+ cannot be listed.* has expired/);
    const map = card("Health map");
    await expectText(map, /Unhealthy 1 cluster sick .*Healthy 4,999 clusters/);
    await expectText(card("Problems"), /sick-a in sick 2 others/);
    await expectText(card("Clusters"), "5,000 in all");
    expect(await page.locator("*").count()).toBeLessThan(1000);
    expect((await map.boundingBox())?.height).toBeLessThan(900);
    await map.getByRole("application").focus();
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowLeft");
    await expectText(map, "default/well-5997: 1 Machine");
    await page.keyboard.press("Enter");
    await expectText(page.getByRole("heading", { level: 1 }), "well-5997");
  });
}
