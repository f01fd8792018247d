import { setTimeout as sleep } from "node:timers/promises";
import { type Fleet, type FleetRow, measureOn, OVERDUE, READY, type Settings, scaled } from "../fleet.ts";
import { peakMib, waitFor } from "../measure.ts";
import { type Figure, progress } from "../report.ts";
import type { Service } from "../service.ts";
import { ROOMY_BUDGET } from "./repairs.ts";

const LIMITS = { markMs: 1000, mib: 1024 };
const FAULTS_PER_INPUT = 10;
const APPLY = "mutation($input: ManifestsApplyInput!) { manifestsApply(input: $input) { userErrors { message } } }";

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => make(n));

function policyWith(name: string, expressions: string[]): { name: string; content: string } {
  const unhealthyExpressions = expressions.map((expression, n) => ({ name: `e${n}`, expression, timeoutSeconds: 60 }));
  const spec = { priority: -1, checks: { unhealthyExpressions } };
  return {
    name,
    content: JSON.stringify({ apiVersion: "fleetmedic/v1", kind: "HealthPolicy", metadata: { name }, spec }),
  };
}

function heavyInputs(service: Service, fleet: Fleet): Record<string, () => Promise<unknown>> {
  const apply = (input: object): Promise<unknown> => service.query(APPLY, { input });
  const keys = [{ name: "keys.yaml", content: times(300_000, (n) => `k${n}: 1\n`).join("") }];
  const list = `[${times(120, String).join(",")}]`;
  const loops = policyWith("loops", [`${list}.all(a, ${list}.all(b, !"${"a".repeat(500)}".matches("(a?){200}b")))`]);
  const repeats = times(5, (n) =>
    policyWith(
      `repeats-${n}`,
      times(130, () => "${RULE}"),
    ),
  );
  const variables = [{ name: "RULE", value: `${"true && ".repeat(245)}false` }];
  const cluster = fleet.clusters.at(-1) ?? "";
  let messages = 0;
  return {
    "no heavy input": () => Promise.resolve(),
    "8 dry runs of 300,000 lines": () =>
      Promise.all(times(8, () => apply({ files: keys, dryRun: true }).catch(allowRefusal))),
    "nested loops around a costly pattern": () => apply({ files: [loops] }),
    "a 2 kB variable used 650 times": () => apply({ files: repeats, variables }),
    "introspection with a 100 kB alias": () =>
      service.query(`{ __schema { types { fields { ${"a".repeat(100_000)}: name } } } }`),
    "a Node's message of 1 MB": () =>
      fleet.sim.call("setCondition", cluster, `${cluster}-m19`, {
        ...READY,
        message: `${messages++}`.padEnd(1e6, "x"),
      }),
  };
}

/** A refusal is a good answer to these inputs. Any other failure spoils the measurement. */
function allowRefusal(error: unknown): void {
  if (!String(error).includes("refused a query")) throw error;
}

const row: FleetRow = (fleet, _bare, { seconds }) =>
  Promise.resolve(async ({ service }) => {
    await service.apply(ROOMY_BUDGET);
    const inputs = Object.entries(heavyInputs(service, fleet));
    // Few enough in any one cluster that no brake has a say.
    const each = Math.min(FAULTS_PER_INPUT, Math.floor((3 * fleet.clusters.length) / inputs.length));
    const victims = fleet.victims(each * inputs.length);
    const figures: Figure[] = [];
    for (const [what, send] of inputs) {
      progress(`timing marks during ${what}`);
      const failedAt = new Map<string, number>();
      const done = new AbortController();
      const sending = (async (): Promise<void> => {
        while (!done.signal.aborted) await Promise.all([send().catch(allowRefusal), sleep(100)]);
      })();
      await fleet.spread(victims.splice(0, each), seconds / inputs.length, async ({ cluster, node }) => {
        failedAt.set(node, Date.now());
        await fleet.sim.call("setCondition", cluster, node, OVERDUE);
      });
      const delays = async (): Promise<number[]> =>
        (await fleet.sim.call("repairs")).flatMap(({ machine, at }) => {
          const since = failedAt.get(machine);
          return since === undefined ? [] : [at - since];
        });
      await waitFor("every fault is marked", async () => (await delays()).length >= each);
      done.abort();
      await sending;
      figures.push({
        what: `Slowest mark during ${what}`,
        unit: "ms",
        value: Math.max(...(await delays())),
        limit: LIMITS.markMs,
      });
    }
    return [
      ...figures,
      { what: "Most memory of the service meanwhile", unit: "MiB", value: peakMib(service.pid), limit: LIMITS.mib },
    ];
  });

export function stalls(settings: Settings): Promise<Figure[]> {
  return measureOn(
    { clusters: Math.max(2, scaled(500, settings)), machinesEach: 20, nodeBytes: 8000 },
    [row],
    settings,
  );
}
