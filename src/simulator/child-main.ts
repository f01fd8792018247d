import { messageOf } from "../kube/errors.ts";
import { type Task, type TaskResult, STARTED } from "./child.ts";
import { perform, type SimulatorOptions, startSimulator } from "./simulator.ts";

const starting = startSimulator(JSON.parse(process.argv[2] ?? "{}") as SimulatorOptions);

async function answer(id: number, task?: Task): Promise<void> {
  let outcome: TaskResult;
  try {
    const simulator = await starting;
    if (task?.kind === "play") await simulator.play(task.script);
    outcome = { id, result: task?.kind === "call" ? perform(simulator, task.call) : null };
  } catch (error) {
    outcome = { id, error: messageOf(error) };
  }
  process.send?.(outcome, () => id === STARTED && "error" in outcome && process.exit(1));
}

process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group, and the parent may need its fleet while it shuts down.
process.on("SIGINT", () => {});
process.on("message", ({ id, task }: { id: number; task: Task }) => void answer(id, task));
await answer(STARTED);
