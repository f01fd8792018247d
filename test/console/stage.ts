import { beforeAll } from "vitest";
import { startFleet } from "../support/fleet.ts";
import { type Site, serveSite } from "./browser.ts";

/** A fleet and its console. A test file that is split by job shares one, since starting them is what costs. */
export interface Stage {
  fleet: Awaited<ReturnType<typeof startFleet>>;
  site: Site;
  clusterIds: Record<string, string>;
}

/** It is filled in before the first test. */
export function stageFor(options: Parameters<typeof startFleet>[0]) {
  const stage = {} as Stage;
  beforeAll(async () => {
    stage.fleet = await startFleet(options);
    stage.site = await serveSite(stage.fleet.service);
    stage.clusterIds = Object.fromEntries((await stage.fleet.api.clusters()).map(({ name, id }) => [name, id]));
  });
  return stage;
}
