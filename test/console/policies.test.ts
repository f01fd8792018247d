import { beforeAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { createToken } from "../graphql/seed.ts";
import { LONG_NOT_READY, NOT_READY, READY, workersPolicy } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { CHROMIUM, expectText, serveSite } from "./browser.ts";
import { draftTests, editorOf } from "./editor/drafts.ts";
import { type Stage, stageFor } from "./stage.ts";

const checksOf = (timeoutSeconds: number) => ({
  unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds }],
});
const onlyIn = (cluster: string) => ({ clusterSelector: { matchLabels: { "fleetmedic/cluster": cluster } } });

// The tests run in order, on one fleet whose owners never act.
describe.skipIf(!CHROMIUM)("policies in the console", () => {
  const stage = stageFor({ clusters: { shop: 6, pay: 6 } });
  let fleet: Stage["fleet"];
  let site: Stage["site"];

  beforeAll(async () => {
    ({ fleet, site } = stage);
    fleet.sim.setCondition("shop", "shop-m0", LONG_NOT_READY);
    fleet.sim.setCondition("pay", "pay-m0", NOT_READY);
    await fleet.api.untilState("pay-m0", "SUSPECT");
    fleet.sim.setCondition("pay", "pay-m0", READY);
    await fleet.api.untilState("pay-m0", "HEALTHY");
    await fleet.untilWritten("marked", "shop-m0");
  });

  test("a repair is cancelled, and its mark withdrawn", async () => {
    const { card, act } = await site.open("/remediations");
    await act("Cancel repair", "Cancel the repair");
    await expectText(card("Finished"), /shop-m0.*Withdrawn/);
    await fleet.untilWritten("withdrawn", "shop-m0");
  });

  test("previews, replays and rolls out an edit, and shows its diff and plot", async () => {
    const { page, card, button, dialog, confirm, act, follow } = await site.open("/policies");
    const main = page.getByRole("main");
    await follow("workers", card("Health policies"));
    await follow("Edit, preview or replay");
    const editor = editorOf(page);
    const original = await editor.text();
    await editor.fill(original.replace("timeoutSeconds", "timeoutSecs"));
    await button("Preview").click();
    await expectText(card("Preview"), /Line \d+/, "timeoutSecs");
    await editor.fill(original.replaceAll("300", "900"));
    await button("Preview").click();
    await expectText(card("Preview"), "1 spared", "workers would be updated");
    await act("Replay", "Start the replay");
    await expectText(main, "Replay of workers", "Completed", "shop-m0");
    await expectText(card("What was replayed"), "workers, for every cluster", "timeoutSeconds: 900");
    await page.getByLabel("Search", { exact: true }).fill("pay");
    await expectText(card("Where the draft differs"), "No repair matches.");
    await page.getByLabel("Search", { exact: true }).fill("shop-m");
    await expectText(card("Where the draft differs"), "shop-m0");
    await page.getByLabel("What really happened").selectOption("replaced");
    await expectText(card("Where the draft differs"), "No repair matches.");
    await page.goBack();
    expect(await editor.text()).toContain("900");

    await button("Roll out").click();
    await dialog.getByLabel("after each wave", { exact: false }).first().fill("1, lots");
    await button("Start the rollout").click();
    await dialog.getByRole("alert").waitFor();
    await dialog.getByLabel("Clusters that have it").fill("1, 100%");
    await dialog.getByLabel("Minutes").fill("0");
    await dialog.getByLabel("Wait for a person").check();
    await confirm("Start the rollout");
    await expectText(main, "Awaiting promotion", /Wave 1 . ?Done.*Wave 2 . ?Waiting/);
    await act("Pause", "Pause the rollout");
    await act("Resume", "Resume the rollout");
    await expectText(main, "Awaiting promotion");
    await act("Promote", "Promote the rollout");
    await expectText(main, "Completed", "2 of 2 clusters");

    await follow("workers", card("Waves"));
    await expectText(card("Changes"), /- timeoutSeconds: 300 \+ timeoutSeconds: 900/);
    await expectText(
      card("How long conditions last"),
      /Ready=False \d+ spells: 1 cleared unaided, 0 of them after the timeout/,
      "Timeout 15m",
    );
    await button("Put in force").click();
    await button("Put it in force").click();
    await expectText(dialog, "shop/shop-m0: It would be condemned at once");
    await dialog.getByLabel("Allow 1 Machine to be condemned").check();
    await confirm("Put it in force");
    await expectText(main, "v3 in force", "Ready=False for 5m");
    await follow("Policies");
    await follow("Rollouts");
    await expectText(main, "workers v2", "Completed");
    await follow("Replays");
    await expectText(card("The last seven days"), "workers", "Completed");
  });

  test("does not let an old draft overwrite a newer version", async () => {
    const { page, button, dialog } = await site.open("/draft?from=workers");
    await page.getByLabel("YAML").waitFor();
    await fleet.api.apply(workersPolicy({ priority: 5 }));
    await button("Apply at once").click();
    await button("Apply").click();
    await expectText(dialog.getByRole("alert"), /version/i);
    expect(
      (await fleet.service.query(`{ healthPolicy(name: "workers") { latestVersion { version } } }`)).healthPolicy
        .latestVersion.version,
    ).toBe(4);
  });

  test("a halted rollout names its cause, resumes with a new allowance, and is aborted", async () => {
    const { sim, api } = fleet;
    sim.setCondition("pay", "pay-m1", { type: "MemoryPressure", status: "True" });
    const unhealthyNodeConditions = [{ type: "MemoryPressure", status: "True", timeoutSeconds: 3600 }];
    const content = JSON.stringify(workersPolicy({ checks: { unhealthyNodeConditions } }));
    await until("the pressure is seen", async () =>
      JSON.stringify(
        await fleet.service.query(`{ machine(name: "pay-m1") { node { conditions { type status } } } }`),
      ).includes('"MemoryPressure","status":"True"'),
    );
    await api.change("rolloutStart", {
      files: [{ name: "harsh.json", content }],
      waves: [{ size: "100%" }],
      autoRollback: false,
    });
    const { page, card, button, dialog, confirm, follow } = await site.open("/");
    await expectText(card("What Fleetmedic did"), "Rollout halted See the rollouts");
    await follow("Rollout of workers v5");
    await expectText(
      card("Clusters"),
      /Trouble pay .*1 newly condemned: pay-m1 .*MemoryPressure=True.*Its Node is Ready/,
    );
    await expectText(card("Clusters"), /shop .*6 losing repairs.*shop-m0.*no rule left that repairs a Node/);
    await button("Resume").click();
    await dialog.getByLabel("may newly condemn").fill("1");
    await dialog.getByLabel("may lose repairs").fill("100%");
    await confirm("Resume the rollout");
    await expectText(card("Waves"), "Soaking", "A wave may newly condemn 1");
    await button("Abort").click();
    await button("Abort the rollout").click();
    await expectText(dialog, "shop/shop-m0: It would be condemned at once");
    await dialog.getByLabel("Allow 1 Machine to be condemned").check();
    await confirm("Abort the rollout");
    await expectText(page.getByRole("main"), "Rolled back", "0 of 2 clusters");
    await follow("workers", card("Waves"));
    await expectText(card("Versions"), /v5 . ?Rolled back/);
    await button("Put in force").first().click();
    await expectText(dialog, "Put v5", "The last rollout of this version did not complete.");
    await button("Go back").click();

    await follow("Edit v5");
    expect(await editorOf(page).text()).toContain("MemoryPressure");
    await button("Roll out").click();
    await dialog.getByLabel("may newly condemn").fill("100%");
    await dialog.getByLabel("may lose repairs").fill("100%");
    await dialog.getByLabel("Clusters that have it").fill("100%");
    await confirm("Start the rollout");
    await expectText(page.getByRole("heading", { level: 1 }), "workers v5");
    await fleet.api.change("rolloutAbort", { id: page.url().split("/").at(-1), allowCondemned: 1 });
    await expectText(page.getByRole("main"), "Rolled back");
  });

  test("a foreign check is imported for one cluster, with a warning of a tie, and archived", async () => {
    const { page, card, button, act, follow } = await site.open("/draft");
    const check = {
      apiVersion: "remediation.medik8s.io/v1alpha1",
      kind: "NodeHealthCheck",
      metadata: { name: "foreign" },
      spec: {
        selector: {},
        minHealthy: "51%",
        remediationTemplate: {
          apiVersion: "example.com/v1",
          kind: "RebootTemplate",
          name: "soft",
          namespace: "default",
        },
        unhealthyConditions: [{ type: "Ready", status: "False", duration: "${WAIT}" }],
      },
    };
    await fleet.api.apply(workersPolicy());
    await page
      .getByLabel("Or load a file")
      .setInputFiles({ name: "check.yaml", mimeType: "text/yaml", buffer: Buffer.from(stringify(check)) });
    await page.getByLabel("Variables").waitFor();
    await button("Preview").click();
    await expectText(card("Preview"), "needs the variable WAIT. Add WAIT=VALUE under Variables.");
    await page.getByLabel("Variables").fill("WAIT=20m");
    await button("Preview").click();
    await expectText(card("Preview"), "applies to every cluster. Name a cluster below", /foreign and workers/);
    await page.getByLabel("Cluster, for a check").fill("pay");
    await act("Replay", "Start the replay");
    await expectText(card("What was replayed"), "foreign, for clusters with fleetmedic/cluster=pay");
    await page.goBack();
    await act("Apply at once", "Apply");
    await expectText(
      card("Health policies"),
      /foreign v1 Machines in clusters with fleetmedic\/cluster=pay Ready=False for 20m/,
    );
    await follow("foreign");
    await act("Archive", "Archive");
    await expectText(page.getByRole("main"), /foreign . ?Archived/);
  });

  test("a cluster's own check is imported, and its holds come first", async () => {
    fleet.sim.addCluster({ name: "legacy", machines: 2, healthCheck: { checks: checksOf(900) } });
    const { page, card, button, dialog, confirm, act, follow } = await site.open("/");
    await follow("legacy", card("Health map"));
    await act("Import its own checks", "Import");
    await expectText(card("Effective checks"), /From HealthPolicy legacy/);
    await button("Hold", card("Pools")).click();
    await dialog.getByLabel("Reason").fill("new drivers");
    await confirm("Stop repairs");
    await expectText(
      page.getByRole("main"),
      /Pool legacy-workers in legacy is held by admin: “new drivers”.* Machines .* Pools/,
    );
  });

  test("maintenance is planned on a zone, and only an admin is offered to lift an admin's hold", async () => {
    const { card, button, dialog, confirm } = await site.open("/remediations");
    await button("Plan maintenance").click();
    await dialog.getByLabel("Reason").fill("power work");
    await dialog.getByLabel("Clusters with these labels").fill("fleetmedic/cluster=shop");
    await dialog.getByLabel("Only this zone").fill("zone-a");
    await dialog.getByLabel("Starts at").fill(new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16));
    await dialog.getByLabel("Silence the alerts").check();
    await confirm("Place the hold");
    const row = /Zone zone-a in each cluster with fleetmedic.cluster=shop.*power work.*Silences alerts.*Starts in/;
    await expectText(card("Holds"), row);
    expect(await button("Lift", card("Holds")).count()).toBe(2);
    const operator = await site.open("/remediations", await createToken(fleet.service, "planner", "OPERATOR"));
    await expectText(operator.card("Holds"), row, "Lifting takes: fleet admin");
    expect(await operator.button("Lift").count()).toBe(0);
  });

  test("a team reads the base that governs it, with each value's origin, and is offered no edit of it", async () => {
    const base = { selector: { matchLabels: { pool: "gpu" } }, locks: { rules: ["Ready"] } };
    await fleet.api.apply(
      { ...workersPolicy(base), metadata: { name: "gpu" } },
      {
        ...workersPolicy(),
        metadata: { name: "gpu-pay" },
        spec: { extends: "gpu", ...onlyIn("pay"), remediation: { maxInFlight: 1 } },
      },
    );
    const token = await createToken(fleet.service, "pay-team", "OPERATOR", {
      clusterSelector: "fleetmedic/cluster=pay",
    });
    const { card, button, follow } = await site.open("/policies/gpu-pay", token);
    await card("Values").getByText("Each value and its origin").click();
    await expectText(card("Values"), "HealthPolicy gpu, version 1 (locked)", "HealthPolicy gpu-pay, version 1");
    expect(await button("Archive").count()).toBe(1);
    await follow("gpu v1", card("Values"));
    await expectText(card("Values"), /also changes: ?gpu-pay/);
    expect(await button("Archive").count()).toBe(0);
  });

  test("a native delivery that drifts is shown, and restored", async () => {
    const { sim, api } = fleet;
    const spec = { ...onlyIn("pay"), delivery: "Native", checks: checksOf(700), remediation: undefined };
    await api.apply({ ...workersPolicy(spec), metadata: { name: "native" } });
    await fleet.deliverNow();
    const { page, card, act } = await site.open("/policies/native");
    await expectText(card("Native delivery"), /pay . ?Delivered v1/);
    const delivered = () => sim.list("MachineHealthCheck").find(({ spec }) => spec?.clusterName === "pay")!;
    sim.patch({ kind: "MachineHealthCheck", name: delivered().metadata.name }, { spec: { checks: checksOf(60) } });
    await fleet.deliverNow();
    const operator = await site.open("/policies/native", await createToken(fleet.service, "restorer", "OPERATOR"));
    await expectText(operator.card("Native delivery"), "Drifted");
    expect(await operator.button("Restore").count()).toBe(0);
    await act("Restore", "Write it again");
    await fleet.deliverNow();
    await page.reload();
    await expectText(card("Native delivery"), /pay . ?Delivered v1/);
    expect(delivered().spec).toMatchObject({ checks: checksOf(700) });
  });

  test("a Machine whose repair failed gets another once its retries are reset", async () => {
    const templateRef = { apiVersion: "example.com/v1", kind: "RebootTemplate", name: "missing" };
    await fleet.api.apply(workersPolicy({ remediation: { templateRef, maxInFlight: "100%" } }));
    fleet.sim.setCondition("shop", "shop-m1", LONG_NOT_READY);
    const { id } = await fleet.api.untilHeld("shop-m1", "RETRIES_EXHAUSTED");
    await fleet.api.apply(workersPolicy());
    const { card, act } = await site.open(`/machines/${id}`);
    await expectText(card("Repairs"), "Failed");
    await act("Reset retries", "Reset the retries");
    await fleet.untilWritten("marked", "shop-m1");
  });

  test("shows class defaults", async () => {
    const { sim, api, service } = fleet;
    const { checks } = workersPolicy().spec;
    sim.put({
      apiVersion: "cluster.x-k8s.io/v1beta2",
      kind: "ClusterClass",
      metadata: { name: "standard", namespace: "default" },
      spec: { workers: { machineDeployments: [{ class: "worker", healthCheck: { checks } }] } },
    });
    await until(
      "the class is known",
      async () => (await service.query("{ clusterClasses { totalCount } }")).clusterClasses.totalCount,
    );
    const { card } = await site.open("/classes");
    await expectText(card("standard"), "worker None Native check");
    await api.change("clusterClassDefaultSet", {
      target: { name: "standard", machineDeploymentClass: "worker" },
      spec: { checks },
      policyName: "by-class",
    });
    await expectText(card("standard"), "by-class v1", "Ready=Unknown for 5m");
  });

  draftTests(stage);

  test("stops a replay that no worker has taken up", async () => {
    const service = await startService({ role: "api" });
    const { page, act } = await (await serveSite(service)).open("/draft");
    await act("Replay", "Start the replay");
    await expectText(page.getByRole("main"), "Replay of my-policy", "Queued");
    await act("Stop", "Stop the replay");
    await expectText(page.getByRole("main"), "Cancelled");
  });
});
