import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { manifestJsonSchema } from "../../src/manifests/json-schema.ts";
import { formatProblem } from "../../src/manifests/problem.ts";
import { readManifests } from "../../src/manifests/read.ts";
import { toLiteralYaml } from "../../src/manifests/write.ts";

const SECRET = "s3cr3t-T0KEN";

function read(kind: string, spec: string, metadata = "{ name: x }", apiVersion = "fleetmedic/v1") {
  const content = `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: ${metadata}\nspec: ${spec}\n`;
  const result = readManifests([{ name: "f.yaml", content }]);
  return { ...result, said: result.errors.map(formatProblem).join("\n") };
}

describe("a Receiver", () => {
  test("is read with its words in any case", () => {
    const { receivers } = read(
      "Receiver",
      "{ kind: slack, secretRef: { name: a }, filter: { severities: [critical] } }",
    );
    expect(receivers[0].spec).toEqual({
      kind: "Slack",
      secretRef: { name: "a" },
      filter: { severities: ["CRITICAL"] },
    });
  });

  test("may give an Alertmanager's plain address", () => {
    expect(read("Receiver", "{ kind: Alertmanager, url: 'http://alertmanager:9093' }").said).toBe("");
  });

  test.each([
    [`{ kind: Slack, url: "https://hooks.example.com/${SECRET}" }`, "spec.url: is a secret"],
    [`{ kind: Webhook, url: "https://example.com/${SECRET}" }`, "spec.url: is a secret"],
    [`{ kind: Alertmanager, url: "https://me:${SECRET}@example.com" }`, "no user, password or query"],
    [`{ kind: Alertmanager, url: "https://example.com?key=${SECRET}" }`, "no user, password or query"],
    [`{ kind: Slack, secretRef: { name: a }, authorization: ${SECRET} }`, "spec.authorization: is a secret"],
    [`{ kind: Slack, secretRef: "https://example.com/${SECRET}" }`, "must be a map with a name"],
    [`{ kind: Slack, secretRef: { name: "../${SECRET}" } }`, "must name a secret"],
    [`{ kind: Alertmanager, secretRef: { name: a }, url: "https://example.com" }`, "cannot be given with secretRef"],
    ["{ kind: Slack }", "spec.secretRef: is required"],
    ["{ kind: Slack, secretRef: { name: a }, filter: { types: [OUTAGE_STARTD] } }", "Did you mean OUTAGE_STARTED?"],
  ])("%s is refused, and no secret is quoted", (spec, expected) => {
    const { said } = read("Receiver", spec);
    expect(said).toContain(expected);
    expect(said).not.toContain(SECRET);
  });

  test("of Flux is none of our business, but ours with a misspelt group is refused", () => {
    expect(read("Receiver", "{}", "{ name: x }", "notification.toolkit.fluxcd.io/v1").said).toContain(
      "nothing to read",
    );
    expect(read("Receiver", "{}", "{ name: x }", "fleetmdic/v1").said).toContain("is misspelt");
  });
});

describe("a ClusterMode", () => {
  test("takes the CLI's spelling of a mode", () => {
    expect(read("ClusterMode", "{ mode: observe }").clusterModes[0].spec).toEqual({ mode: "Observe" });
  });

  test("may not act on every cluster through a selector that was left blank", () => {
    expect(read("ClusterMode", "{ mode: Enforce, clusterSelector: }").said).toContain("would select every cluster");
    expect(read("ClusterMode", "{ mode: Enforce }").said).toBe("");
  });
});

describe("spec.rollout", () => {
  test("takes sizes and whole waves", () => {
    const spec = "{ rollout: { waves: [1, 50%, { clusterSelector: { matchLabels: { a: b } } }], soakSeconds: 600 } }";
    expect(read("HealthPolicy", spec).policies[0].spec.rollout).toEqual({
      waves: [1, "50%", { clusterSelector: { matchLabels: { a: "b" } } }],
      soakSeconds: 600,
    });
  });

  test.each([
    ["{ rollout: }", "is blank"],
    ["{ rollout: { waves: [half] } }", 'spec.rollout.waves[0]: must be a count or a whole percentage such as "40%"'],
    ["{ rollout: { waves: [{ sise: 1 }] } }", "Did you mean size?"],
    ["{ rollout: { soakSeconds: 10m } }", "Write 600."],
  ])("%s is refused", (spec, expected) => {
    expect(read("HealthPolicy", spec).said).toContain(expected);
  });
});

describe("labels and annotations", () => {
  test("are kept as text, and read back from what is written", () => {
    const metadata = '{ name: x, labels: { tier: 1.10 }, annotations: { a/b: "{{ .X }} ${UNSET}", n: 3 } }';
    const { policies } = read("HealthPolicy", "{}", metadata);
    expect(policies[0].metadata).toEqual({
      name: "x",
      labels: { tier: "1.10" },
      annotations: { "a/b": "{{ .X }} ${UNSET}", n: "3" },
    });
    expect(readManifests([{ name: "again", content: toLiteralYaml(policies) }]).policies).toEqual(policies);
  });

  test.each([
    ["{ name: x, labels: { a: b c } }", "metadata.labels.a: must be a label value"],
    ["{ name: x, annotations: { a: [b] } }", "metadata.annotations.a: must be text"],
    [`{ name: x, annotations: { a: ${"b".repeat(70_000)} } }`, "at most 65536 characters"],
  ])("case %# is refused", (metadata, expected) => {
    expect(read("HealthPolicy", "{}", metadata).said).toContain(expected);
  });
});

test("the published JSON Schema takes each kind as it is read", () => {
  const isValid = new Ajv({ strict: false }).compile(manifestJsonSchema());
  const manifests = [
    ...read("Receiver", "{ kind: Slack, secretRef: { name: a } }").receivers,
    ...read("ClusterMode", "{ mode: Observe }").clusterModes,
    ...read("HealthPolicy", "{ rollout: { waves: [1, 50%, { size: 100% }] } }").policies,
  ];
  expect(manifests.map((manifest) => isValid(manifest))).toEqual([true, true, true]);
});
