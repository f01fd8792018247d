import { expect, it } from "vitest";
import { policy, workers } from "../../facts.ts";
import { oneCluster } from "../../world.ts";

const TIMED_OUT = { kind: "failed", message: "timed out", retryable: true } as const;

/** What each undo is told, when m0 is condemned at 300 s and has recovered by 400 s. */
function unansweredAtUndo(arrange) {
  const { world, cluster } = oneCluster(workers(9));
  const told = [];
  const answer = arrange(cluster);
  cluster.intercept = (order) => (order.kind === "undo" ? void told.push(order.unanswered?.action) : answer?.());
  cluster.set("m0", "Ready", "Unknown");
  world.after(400, () => cluster.set("m0", "Ready", "True"));
  world.runTo(2000);
  expect(cluster.repair("m0").state).toBe("RECOVERED");
  return told.filter(Boolean);
}

it("an undo is told, once, of a write that got no answer", () => {
  expect(unansweredAtUndo(() => () => TIMED_OUT)).toEqual(["Replace"]);
});

it("is told so by a worker that took over, though it sent nothing itself", () => {
  const told = unansweredAtUndo((cluster) => {
    cluster.world.after(399, () => cluster.disconnect());
    cluster.world.after(401, () => {
      cluster.restart();
      cluster.reconnect();
    });
    return () => TIMED_OUT;
  });
  expect(told).toEqual(["Replace"]);
});

it("is not told of one that a later try completed", () => {
  const answers = [TIMED_OUT];
  expect(unansweredAtUndo(() => () => answers.pop())).toEqual([]);
});

it("is not told of one that the live read kept from being sent", () => {
  const told = unansweredAtUndo((cluster) => {
    cluster.onReread = () => cluster.set("m0", "Ready", "True");
  });
  expect(told).toEqual([]);
});

it.each([false, true])("a second recovery at once takes back a mark that got no answer (take-over: %s)", (takeOver) => {
  const { world, cluster } = oneCluster(workers(9), {
    policies: [policy({ remediation: { recoverySeconds: 600 } })],
  });
  cluster.set("m0", "Ready", "Unknown");
  world.after(310, () => cluster.set("m0", "Ready", "True"));
  world.after(320, () => cluster.set("m0", "Ready", "Unknown"));
  world.runTo(330);
  cluster.intercept = (order) => {
    if (order.kind === "undo") return undefined;
    cluster.marks.get("m0").add("Replace");
    return TIMED_OUT;
  };
  world.runTo(630);
  expect([...cluster.marks.get("m0")]).toEqual(["Replace"]);

  cluster.set("m0", "Ready", "True");
  if (takeOver) cluster.restart();
  world.runTo(631);
  expect(cluster.repair("m0").state).toBe("RECOVERING");
  expect([...cluster.marks.get("m0")]).toEqual([]);
});
