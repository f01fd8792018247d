import DataLoader from "dataloader";
import { type Rendering, render } from "../../src/services/policies/render.ts";
import type { ApiContext } from "../context.ts";

const batches = new WeakMap<ApiContext, DataLoader<Rendering, string>>();

/** The texts of one request share a task, since a caller may have only a few tasks at a time. */
export function loadText(context: ApiContext, wanted: Rendering): Promise<string> {
  const batch =
    batches.get(context) ??
    new DataLoader((all: readonly Rendering[]) => render(context.caller, all), { cache: false });
  batches.set(context, batch);
  return batch.load(wanted);
}
