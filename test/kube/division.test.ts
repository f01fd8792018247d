import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { DividedReflector } from "../../src/kube/divided-reflector.ts";
import { type Group, regroup, selectorOf } from "../../src/kube/division.ts";
import { clientOf, simulator } from "../simulator/support.ts";
import { onCleanup } from "../support/cleanup.ts";
import type { Untyped } from "../support/client.ts";
import { managementServer } from "../support/kube.ts";
import { until } from "../support/until.ts";
import { reply, scriptedServer } from "./support.ts";

test("groups hold each wanted value once, fit a request, and leave a value where it is", () => {
  const name = fc.integer({ min: 0, max: 600 }).map((n) => `${"cluster-".repeat(n % 7)}${n}`);
  fc.assert(
    fc.property(fc.array(fc.uniqueArray(name, { maxLength: 500, size: "max" }), { maxLength: 5 }), (steps) => {
      let groups: Group[] = [];
      for (const wanted of steps) {
        const { kept, added } = regroup(
          groups,
          new Set([...wanted, "no label, this", "x".repeat(64)]),
          groups.map(() => true),
        );
        const grown = kept.filter((group, index) => [...group].some((value) => !groups[index]!.has(value)));
        const stayed = groups.every((group, index) =>
          wanted.every((value) => !group.has(value) || kept[index]!.has(value)),
        );
        groups = [...kept, ...added].filter(({ size }) => size > 0);
        expect({ stayed, grown: grown.length <= 1 }).toEqual({ stayed: true, grown: true });
        expect(groups.flatMap((group) => [...group]).sort()).toEqual(wanted.toSorted());
        for (const group of groups) expect(encodeURIComponent(selectorOf("l", group)).length).toBeLessThan(6100);
      }
    }),
    { seed: 22, numRuns: 25 },
  );
});

/** Builds a copy from the events alone, as a listener must. */
function follow(client: Untyped, path: string, values: string[] | null) {
  const copy = new Map<string, Untyped>();
  const heard: string[] = [];
  const parse = ({ metadata }: Untyped) => ({ name: metadata.name, ...metadata.labels });
  const reflector: DividedReflector<Untyped> = new DividedReflector(
    client,
    { path, parse },
    (event) => {
      heard.push("key" in event ? `${event.kind} ${event.key.split("/").at(-1)}` : event.kind);
      if (event.kind === "changed") copy.set(event.key, event.value);
      if (event.kind === "deleted") copy.delete(event.key);
      if (event.kind !== "synced") return;
      copy.clear();
      for (const [key, value] of reflector.items) copy.set(key, value);
    },
    { label: "owner", valueOn: ({ owner }) => owner, values: values && new Set(values), onCoverage: () => {} },
  );
  onCleanup(() => reflector.stop());
  const names = () => [...copy.values()].map(({ name, note = "" }): string => name + note).sort();
  const shows = (...expected: string[]) => until(`it has ${expected.join()}`, () => names().join() === expected.join());
  return { reflector, heard, names, shows };
}

describe("a divided reflector", () => {
  test("on a real kube-apiserver, follows its values and the unlabelled as the values change", async () => {
    const server = await managementServer();
    const path = `/api/v1/namespaces/${await server.createNamespace()}/configmaps`;
    const add = (name: string, owner?: string) => server.post(path, { metadata: { name, labels: { owner } } });
    const note = (name: string) => server.patch(`${path}/${name}`, { metadata: { labels: { note: "2" } } });
    await Promise.all([add("a", "a"), add("b", "b"), add("c", "c"), add("none")]);
    const { reflector, heard, names, shows } = follow(clientOf(server.kubeconfig()), path, null);
    await shows("a", "b", "c", "none");

    reflector.divide(new Set(["a", "b"]));
    expect(names()).toEqual(["a", "b", "none"]);
    expect(["a", "b", "c"].map((value) => reflector.covers(value))).toEqual([true, true, false]);
    await note("c");
    await Promise.all([note("a"), note("none")]);
    await shows("a2", "b", "none2");

    reflector.divide(new Set(["a", "c"]));
    expect(["a", "b", "c"].map((value) => reflector.covers(value))).toEqual([true, false, false]);
    await shows("a2", "c2", "none2");
    expect(reflector.covers("c")).toBe(true);
    await server.delete(`${path}/a`);
    await shows("c2", "none2");
    expect(heard.filter((each) => !each.startsWith("changed"))).toEqual([
      "synced",
      "deleted c",
      "deleted b",
      "deleted a",
    ]);
  });

  /** Follows the value `a` on a server whose watches are quiet, and which answers no list after that one. */
  async function followUntilListsHang() {
    const selectors: (string | null)[] = [];
    const server = await scriptedServer((_, response, query) => {
      if (query.has("watch")) response.writeHead(200).flushHeaders();
      else if (selectors.push(query.get("labelSelector")) <= 2)
        reply(response, 200, { metadata: { resourceVersion: "1" }, items: [] });
    });
    const followed = follow(clientOf(server.kubeconfig()), "/things", ["a"]);
    await until("it has listed", () => followed.reflector.covers("a") && followed.heard.includes("synced"));
    onCleanup(() => vi.useRealTimers());
    const divide = async (...values: string[]) => {
      const before = selectors.length;
      followed.reflector.divide(new Set(values));
      await until("it lists", () => selectors.length > before);
      return selectors.at(-1);
    };
    const skip = (ms: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms, shouldAdvanceTime: true });
    return { ...followed, divide, skip };
  }

  test("does not begin a group's list anew for more values", async () => {
    const { divide } = await followUntilListsHang();
    expect(await divide("a", "b")).toBe("owner in (a,b)");
    expect(await divide("a", "b", "c")).toBe("owner in (c)");
    expect(await divide("a", "b", "c", "d")).toBe("owner in (c,d)");
  });

  test("leaves a group as it is when a list would have little time", async () => {
    const { divide, skip } = await followUntilListsHang();
    skip(20_000);
    expect(await divide("a", "b")).toBe("owner in (b)");
  });

  test("takes no regrouping for contact, so a silent server is lost on time", async () => {
    const { reflector, heard, divide, skip } = await followUntilListsHang();
    const { lastContactAt } = reflector;
    await divide("a", "b", "c");
    skip(28_000);
    reflector.divide(new Set(["a", "b"]));
    await until("it is lost", () => heard.includes("lost"));
    expect(reflector.lastContactAt).toBe(lastContactAt);
  });

  test("ends with the right objects, whatever changes and divisions came between", async () => {
    const sim = await simulator();
    const client = clientOf(sim.kubeconfig());
    // Long enough that they need three groups.
    const owners = Array.from({ length: 200 }, (_, index) => `${index}`.padStart(60, "o"));
    const owner = fc.constantFrom(...owners.filter((_, index) => index % 25 === 0));
    const step = fc.oneof(
      fc.record({ put: fc.nat(9), owner: fc.option(owner, { nil: undefined }) }),
      fc.record({ remove: fc.nat(9) }),
      fc.record({ from: fc.nat(199), to: fc.nat(200) }),
      fc.record({ turns: fc.nat(30) }),
    );
    let run = 0;
    const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 40 }), async (steps: Untyped[]) => {
      const namespace = `n${run++}`;
      const { reflector, shows } = follow(client, `/api/v1/namespaces/${namespace}/secrets`, run % 2 ? null : []);
      let wanted = run % 2 ? owners : [];
      for (const [index, each] of steps.entries()) {
        const metadata = {
          name: `s${each.put ?? each.remove}`,
          namespace,
          labels: { owner: each.owner, note: `-${index}` },
        };
        if ("put" in each) sim.put({ apiVersion: "v1", kind: "Secret", metadata });
        if ("remove" in each) sim.remove({ kind: "Secret", ...metadata });
        if ("from" in each) reflector.divide(new Set((wanted = owners.slice(each.from, each.to))));
        for (let turn = 0; turn < (each.turns ?? 0); turn++) await new Promise(setImmediate);
      }
      const mine = sim.list("Secret").filter(({ metadata }) => metadata.namespace === namespace);
      const expected: string[] = mine.flatMap(({ metadata: { name, labels } }: Untyped) =>
        labels.owner === undefined || wanted.includes(labels.owner) ? name + labels.note : [],
      );
      await until("every value is covered", () => wanted.every((value) => reflector.covers(value)));
      await shows(...expected.sort());
      reflector.stop();
    });
    await fc.assert(property, { seed: 22, numRuns: 12, endOnFailure: true });
  });
});
