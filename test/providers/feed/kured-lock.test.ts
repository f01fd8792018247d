import { expect, it } from "vitest";
import { KuredLock } from "../../../src/providers/feed/kured-lock.ts";
import { nodeFacts, condition } from "../../core/facts.ts";

const node = (name: string, unschedulable: boolean, ready = "True") =>
  ({ name, uid: name, facts: nodeFacts(name, { unschedulable, conditions: [condition("Ready", ready)] }) }) as never;

function lockWith(answers: (string[] | Error)[]) {
  const changes: string[][] = [];
  const read = async () => {
    const answer = answers.shift();
    if (answer instanceof Error) throw answer;
    return answer;
  };
  return { lock: new KuredLock({ read, onAnswer: (names) => changes.push(names) }), changes };
}

it("is read once for Nodes that are cordoned together, again when Ready changes, and never for the others", async () => {
  const { lock, changes } = lockWith([["a"], ["a"]]);
  lock.describe(node("c", false, "Unknown"));
  expect(lock.pending).toBe(false);
  for (const name of ["a", "b"]) lock.describe(node(name, true));
  await lock.answered();
  const updaters = [node("a", true), node("b", true), node("a", false)].map(
    (each) => lock.describe(each).facts.updater,
  );
  expect([updaters, changes, lock.pending]).toEqual([["kured", undefined, undefined], [["a"]], false]);
  lock.describe(node("b", true, "Unknown"));
  expect(lock.pending).toBe(true);
});

it("is read again before a write if the read failed, and is seen released with no change of the Node", async () => {
  const { lock, changes } = lockWith([new Error("reset"), ["a"], []]);
  lock.describe(node("a", true));
  await lock.answered();
  await lock.answered();
  expect(lock.describe(node("a", true)).facts.updater).toBe("kured");
  lock.sweep([node("a", true)]);
  await lock.answered();
  expect([lock.describe(node("a", true)).facts.updater, changes]).toEqual([undefined, [[], ["a"], ["a"]]]);
});
