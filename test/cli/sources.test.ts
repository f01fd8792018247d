import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { readyFor, where } from "../services/policies/support.ts";
import { startInbox } from "../services/receivers/support.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { NOT_READY, READY, startFleet } from "../support/fleet.ts";
import { folder, manifest, writeFiles } from "./repository.ts";
import { cli, file, json, output, pointAt } from "./support.ts";

const SECRET = "T0KEN-of-the-hook";
const [inbox, otherInbox] = [await startInbox(), await startInbox()];
const secrets = folder({
  "team/url": `${inbox.url}/team`,
  "far/url": `${otherInbox.url}/${SECRET}`,
  "hook/url": `${inbox.url}/${SECRET}\n`,
  "hook/authorization": `Bearer ${SECRET}`,
  "broken/url": `not an address ${SECRET}`,
});
let fleet: Awaited<ReturnType<typeof startFleet>>;
let viewer: string;

const inOne = where({ "fleetmedic/cluster": "one" });
const policy = (name: string, seconds = 300, more = {}) =>
  manifest("HealthPolicy", name, { ...readyFor(seconds), ...inOne, priority: 1, ...more });
const budget = (name: string, limit = 3) => manifest("RemediationBudget", name, { limit });
const receiver = (name: string, secret = "hook", more = {}) =>
  manifest("Receiver", name, { kind: "Slack", secretRef: { name: secret }, paused: true, ...more });
const mode = (name: string, value: string, more = {}) => manifest("ClusterMode", name, { mode: value, ...more });

const owned = async () => (await json`get sources`).items.map(({ source, name }) => `${source}/${name}`);
const modes = async () => (await fleet.api.clusters()).map(({ name, mode: value }) => `${name}=${value}`).join(" ");

async function tokenOf(name: string, role: string, clusterSelector?: string) {
  return (await fleet.api.change("tokenCreate", { name, role, clusterSelector }, "secret")).secret;
}

function as(token: string) {
  pointAt({ url: fleet.service.url, token });
}

beforeAll(async () => {
  const service = {
    env: { FLEETMEDIC_RECEIVER_SECRETS_DIR: secrets, FLEETMEDIC_TEAM_RECEIVER_HOSTS: new URL(inbox.url).host },
  };
  fleet = await startFleet({ clusters: { one: 4, two: 4 }, service });
  pointAt(fleet.service);
  viewer = await tokenOf("ci", "VIEWER");
});

afterEach(async () => {
  pointAt(fleet.service);
  for (const source of new Set<string>((await json`get sources`).items.map((each) => each.source))) {
    await output`apply -f ${temporaryFolder()} --source ${source} --prune --prune-all --allow-uncovered --no-preview`;
  }
});

describe("a prune", () => {
  const everyKind = () => ({
    "kept.yaml": policy("kept"),
    "old/policy.yaml": policy("old", 400, { priority: 2 }),
    "old/class.yaml": manifest("HealthPolicy", "old-class", { clusterClass: { name: "std", controlPlane: true } }),
    "old/budget.yaml": budget("old-budget"),
    "old/receiver.yaml": receiver("old-receiver"),
    "old/mode.yaml": mode("old-mode", "Observe"),
  });

  test("retires every kind that the files lack, and nothing of another source or of none", async () => {
    const root = folder(everyKind());
    await output`apply -R -f ${root} --source main --prune`;
    await output`apply -f ${file(budget("theirs"))} --source other`;
    expect(await modes()).toBe("one=OBSERVE two=OBSERVE");

    writeFiles(root, { old: null });
    expect((await cli`apply -R -f ${root} --source main`).stderr).toContain("The files lack HealthPolicy old,");
    expect(await owned()).toHaveLength(7);
    expect((await output`apply -R -f ${root} --source main --prune`).split("\n").slice(0, 6)).toEqual([
      "healthpolicy/kept unchanged (version 1)",
      "healthpolicy/old archived",
      "healthpolicy/old-class archived",
      "remediationbudget/old-budget deleted",
      "receiver/old-receiver deleted",
      "clustermode/old-mode deleted",
    ]);
    expect(await owned()).toEqual(["main/kept", "other/theirs"]);
    expect(await output`get policies`).toContain("workers");
    expect(await modes()).toBe("one=ENFORCE two=ENFORCE");
  });

  test("does nothing at all after a broken file, an unread subfolder, an empty folder or a wrong source", async () => {
    const root = folder(everyKind());
    await output`apply -R -f ${root} --source main`;
    const before = await owned();
    const refusals = [
      [await cli`apply -f ${root} --source main --prune`, "not read without -R"],
      [await cli`apply -R -f ${folder({ "README.md": "# Nothing" })} --source main --prune`, "has no .yaml"],
      [await cli`apply -R -f ${root} --source mian --prune`, "belongs to the source main, not mian"],
      [await cli`apply -R -f ${root} --prune`, "--prune needs --source"],
      [await cli`apply -f ${file(budget("stranger"))} --source main --prune`, "would retire its 6 objects"],
      [await cli`apply -R -f ${writeFiles(root, { "old/budget.yaml": "{ [" })} --source main --prune`, "budget.yaml:"],
    ] as const;
    for (const [{ code, stderr }, expected] of refusals)
      expect([code > 0, stderr]).toEqual([true, expect.stringContaining(expected)]);
    expect(await owned()).toEqual(before);
  });

  test("that leaves Machines unchecked is refused whole, until told to go on", async () => {
    const root = folder({ "a.yaml": budget("a"), "workers.yaml": await output`policy export workers` });
    await output`apply -f ${root} --source main`;
    const exported = file(await output`policy export workers`);
    writeFiles(root, { "workers.yaml": null, "a.yaml": budget("a", 9), "one.yaml": policy("only-one") });

    expect((await cli`diff -f ${root} --source main --prune`).stderr).toContain("needs --allow-uncovered");
    const refused = await cli`apply -f ${root} --source main --prune`;
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/4 Machines in 1 cluster.*two: /s) });
    expect((await json`get budget a`).spec.limit).toBe(3);
    await output`apply -f ${root} --source main --prune --allow-uncovered`;
    await fleet.api.untilCount({ states: ["UNCHECKED"] }, 4);
    await output`apply -f ${exported}`;
  });

  test("passes the gate, as does a mode that starts repairs", async () => {
    const root = folder({ "a.yaml": budget("a"), "lax.yaml": policy("lax", 9000), "mode.yaml": mode("m", "Observe") });
    await output`apply -f ${root} --source main`;
    await output`hold fleet --for 1h --reason ${"Nothing must be repaired in this test"}`;
    fleet.sim.setCondition("one", "one-m0", { ...NOT_READY, ageSeconds: 400 });
    await fleet.api.untilState("one-m0", "SUSPECT");

    writeFiles(root, { "lax.yaml": null, "mode.yaml": null });
    expect((await cli`diff -f ${root} --source main --prune`).stderr).toContain("needs --allow-condemned 1");
    expect(await cli`apply -f ${root} --source main --prune`).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("one/one-m0"),
    });

    writeFiles(root, { "mode.yaml": mode("m", "Observe") });
    await output`apply -f ${root} --source main --prune`;
    await output`release fleet`;
    await fleet.api.untilState("one-m0", "UNHEALTHY");
    writeFiles(root, { "mode.yaml": null });
    expect((await cli`apply -f ${root} --source main --prune`).stderr).toContain("pass --allow-condemned 1");
    expect(await modes()).toBe("one=OBSERVE two=OBSERVE");
    await output`apply -f ${root} --source main --prune --allow-condemned 1 --dry-run`;
    fleet.sim.setCondition("one", "one-m0", READY);
    await fleet.api.untilState("one-m0", "HEALTHY");
  });

  test("does not take away a base that another policy extends", async () => {
    const root = folder({ "base.yaml": policy("b"), "child.yaml": manifest("HealthPolicy", "c", { extends: "b" }) });
    await output`apply -f ${root} --source main`;
    writeFiles(root, { "base.yaml": null });
    expect((await cli`apply -f ${root} --source main --prune`).stderr).toContain("is the base of c");
    writeFiles(root, { "child.yaml": policy("c") });
    expect(await output`apply -f ${root} --source main --prune`).toContain("healthpolicy/b archived");
  });
});

describe("a source", () => {
  test("keeps its object from another, until that takes it over", async () => {
    const [moved, stays] = [file(budget("moved")), file(budget("stays"))];
    await output`apply -f ${moved} -f ${stays} --source a`;
    expect(await cli`apply -f ${moved} --source b`).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--take-over"),
    });
    expect((await cli`diff -f ${moved} --source b`).code).toBe(2);
    await output`apply -f ${moved} --source b --take-over`;
    await output`apply -f ${stays} --source a --prune`;
    expect(await owned()).toEqual(["a/stays", "b/moved"]);
  });

  test("says that it replaces an edit by hand, and forgets an object that was deleted by hand", async () => {
    const [inGit, other] = [file(budget("b")), file(budget("c"))];
    await output`apply -f ${inGit} -f ${other} --source main`;
    expect((await cli`apply -f ${file(budget("b", 7))}`).stderr).toContain("whose next apply undoes this edit");
    expect(await output`get sources`).toMatch(/ b +yes\n.* c +no/);
    expect((await cli`apply -f ${inGit} -f ${other} --source main`).stderr).toContain(
      "was edited since main last applied",
    );
    expect((await json`get budget b`).spec.limit).toBe(3);

    await output`budget delete b`;
    await output`apply -f ${inGit}`;
    await output`apply -f ${other} --source main --prune`;
    await output`budget delete b`;
  });

  test("keeps labels and annotations, which make no version", async () => {
    const labelled = (tier: string) => ({
      ...policy("tagged"),
      metadata: { name: "tagged", labels: { tier }, annotations: { "a/b": "c" } },
    });
    await output`apply -f ${file(labelled("one"))} --source main`;
    expect((await cli`diff -f ${file(labelled("two"))}`).stdout).toMatch(/^- +tier: one\n\+ +tier: two$/m);
    expect(await output`apply -f ${file(labelled("two"))} --source main`).toContain("updated (version 1)");
    expect((await json`get policy tagged`).metadata).toEqual(labelled("two").metadata);
    for (const text of [
      await output`policy export tagged`,
      await output`get policy tagged -o yaml`,
      await output`policy show tagged 1`,
    ]) {
      expect((await cli`diff -f ${file(text)}`).code).toBe(0);
    }
  });
});

test("rollout start takes the files' waves unless it is given others, and apply names a wrong wave's file", async () => {
  const waves = (rollout: object) =>
    file(manifest("HealthPolicy", "waved", { ...readyFor(300), priority: 1, rollout }));
  const soakOf = (started) => (started.rollout ?? started).waves[0].soakSeconds;
  expect(soakOf(await json`rollout start -f ${waves({ soakSeconds: 77 })} --dry-run`)).toBe(77);
  expect(soakOf(await json`rollout start -f ${waves({ soakSeconds: 77 })} --soak 5s --dry-run`)).toBe(5);
  expect((await cli`apply -f ${waves({ waves: [5, 5] })}`).stderr).toMatch(
    /file.yaml.*spec.rollout.waves\[1\].size: Wave 2/,
  );
});

describe("a Receiver", () => {
  test("shows its secret nowhere, and takes up one that was rotated", async () => {
    const path = file(receiver("pager"));
    const said = [await cli`diff -f ${path} -o json`, await cli`apply -f ${path} --source main -o json`];
    expect((await cli`diff -f ${path}`).code).toBe(0);
    writeFiles(secrets, { "hook/url": `${otherInbox.url}/${SECRET}` });
    said.push(await cli`diff -f ${path} -o markdown`, await cli`apply -f ${path}`);
    expect(said.at(-1)).toMatchObject({
      stdout: "receiver/pager updated\n",
      stderr: expect.stringContaining("has changed"),
    });
    expect((await json`get receiver pager`).origin).toBe(otherInbox.url);

    const { yaml } = (await fleet.service.query('{ receiver(name: "pager") { yaml } }')).receiver;
    expect((await cli`diff -f ${file(yaml)}`).code).toBe(0);
    said.push(await cli`get audit -o json`, await cli`get events -o json`, await cli`get receivers -o json`);
    said.push(await cli`apply -f ${file(receiver("pager", "broken"))}`);
    expect(said.at(-1)?.stderr).toContain("The secret broken has a url that a receiver cannot have");
    expect(JSON.stringify([said, yaml])).not.toContain(SECRET);
  });

  test("made by hand shows no address when a manifest replaces it", async () => {
    await output`receiver create manual --kind slack --url ${`${inbox.url}/${SECRET}`} --pause`;
    const { stdout } = await cli`diff -f ${file(receiver("manual"))}`;
    expect(stdout).toContain("+  secretRef:");
    expect(stdout).not.toContain("127.0.0.1");
    await output`apply -f ${file(receiver("manual"))} --source main`;
  });

  test("of a team may use neither another's secret nor a host that is not allowed", async () => {
    await output`apply -f ${file(receiver("pager"))} --source main`;
    as(await tokenOf("team-one", "OPERATOR", "fleetmedic/cluster=one"));
    const using = (secret: string, more: object = { filter: inOne }) =>
      cli`apply -f ${file(receiver("ours", secret, more))} --source team`;
    expect((await using("hook")).stderr).toContain("is that of a receiver which you may not change");
    const far = (await using("far")).stderr;
    expect([far.includes("is for a host outside"), far.includes("127.0.0.1")]).toEqual([true, false]);
    expect((await using("team", {})).stderr).toContain("could select clusters that you may not change");
    expect(await using("team")).toMatchObject({ code: 0, stdout: "receiver/ours created\n" });
    expect(await output`receiver test ours`).toContain("accepted");
    expect(inbox.requests.at(-1)?.path).toBe("/team");
  });

  test("whose secret is missing stops the whole apply", async () => {
    const { stderr } = await cli`apply -f ${file(budget("b"))} -f ${file(receiver("pager", "absent"))} --source main`;
    expect(stderr).toContain("The secret absent does not exist on the server");
    expect(await owned()).toEqual([]);
  });
});

describe("a ClusterMode", () => {
  test("keeps a new cluster from enforcing until it is labelled, and yields to a pin and to the registration", async () => {
    const on = mode("on", "Enforce", { priority: 1, ...where({ repairs: "on" }) });
    await output`apply -f ${file(mode("all", "Observe"))} -f ${file(on)} --source main`;
    fleet.sim.addCluster({ name: "young", machines: 1 });
    await fleet.api.untilCount({ states: ["HEALTHY"] }, 9);
    expect(await modes()).toBe("one=OBSERVE two=OBSERVE young=OBSERVE");

    await output`label cluster young repairs=on`;
    await output`mode cluster two approve`;
    expect(await modes()).toBe("one=OBSERVE two=APPROVE young=ENFORCE");
    expect((await json`get cluster young`).modeOrigin).toMatchObject({
      decidedBy: "CLUSTER_MODE",
      clusterModeName: "on",
    });
    await output`mode cluster two inherit`;
    await output`mode registration management observe`;
    expect(await modes()).toBe("one=OBSERVE two=OBSERVE young=OBSERVE");
    await output`mode registration management enforce`;
    await output`cluster remove young`;
  });
});

describe("rights", () => {
  const whole = () =>
    folder({ "p.yaml": policy("p"), "b.yaml": budget("b"), "r.yaml": receiver("r"), "m.yaml": mode("m", "Approve") });

  test("a viewer can diff every kind and apply none, and an operator needs an admin only for what changes", async () => {
    const [root, operator] = [whole(), await tokenOf("operator", "OPERATOR")];
    as(viewer);
    expect(await cli`diff -f ${root} --source main --prune`).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("enforce -> approve"),
    });
    expect((await cli`apply -f ${root} --source main`).code).toBe(3);
    pointAt(fleet.service);
    expect(await owned()).toEqual([]);
    await output`apply -f ${root} --source main`;

    as(operator);
    expect(await output`apply -f ${writeFiles(root, { "p.yaml": policy("p", 400) })} --source main --prune`).toContain(
      "p updated",
    );
    for (const change of [{ "b.yaml": budget("b", 4) }, { "b.yaml": budget("b"), "m.yaml": null }]) {
      const { code, stderr } = await cli`apply -f ${writeFiles(root, change)} --source main --prune`;
      expect([code, stderr]).toEqual([
        3,
        expect.stringMatching(/(Changing RemediationBudget b|Retiring ClusterMode m) needs the admin role/),
      ]);
    }
  });

  test("a viewer can replay a prune, but cannot cancel someone else's replay", async () => {
    const root = folder({ "p.yaml": policy("p"), "b.yaml": budget("b") });
    await output`apply -f ${root} --source main`;
    const { id } = await json`replay -f ${root} --no-wait`;
    as(viewer);
    expect(await cli`replay cancel ${id}`).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("someone else's"),
    });
    const { stdout } =
      await cli`diff -f ${writeFiles(root, { "p.yaml": null })} --source main --prune --replay 1h -o json`;
    expect(JSON.parse(stdout)).toMatchObject({
      preview: { clusterCount: 1 },
      replay: { state: "COMPLETED", policyNames: ["p"] },
    });
  });

  test("the editor's check refuses the kinds whose versions it cannot guard", async () => {
    const files = [{ name: "draft", content: JSON.stringify(mode("m", "Observe")) }];
    const source =
      "query ($files: [ManifestFileInput!]!) { draftCheck(input: { files: $files }) { userErrors { field } } }";
    expect((await fleet.service.query(source, { files })).draftCheck.userErrors).toEqual([{ field: "kind" }]);
  });

  test("a team's viewer learns nothing of another's objects, whether or not it guesses them", async () => {
    await output`apply -f ${whole()} --source main`;
    const own = file(policy("own", 300, where({ "fleetmedic/cluster": "two" })));
    const quoted = file(await output`policy export workers`);
    as(await tokenOf("team-two", "VIEWER", "fleetmedic/cluster=two"));
    expect((await cli`diff -f ${own} -f ${quoted}`).stdout).toContain("+  name: own");
    expect((await cli`diff -f ${own} --source main --prune`).stderr).toMatch(
      /^error: The source main holds objects that you may not read/,
    );
    for (const guesses of [
      [policy("p"), policy("p", 1)],
      [budget("b"), budget("b", 1)],
      [mode("m", "Approve"), mode("m", "Observe")],
      [receiver("r"), receiver("r", "absent")],
    ]) {
      const root = temporaryFolder();
      const answers = [];
      for (const guess of guesses)
        answers.push(await cli`diff -f ${writeFiles(root, { "guess.yaml": guess })} --source mine`);
      expect(answers[0]).toMatchObject({ code: 2, stdout: "" });
      expect(answers[0]).toEqual(answers[1]);
    }
    expect(await owned()).toEqual([]);
  });
});
