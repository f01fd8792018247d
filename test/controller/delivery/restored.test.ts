import { expect, it } from "vitest";
import { realCrdFolder } from "../../support/crds.ts";
import { managementServer } from "../../support/kube.ts";
import { CLASS_DEFAULT, checksOf, nativePolicy, startNativeFleet } from "./support.ts";

it.skipIf(realCrdFolder() === null)(
  "a block goes with its policy after a restore has lost who manages it",
  async () => {
    const classWorker = { healthCheck: checksOf(50) };
    const fleet = await startNativeFleet(await managementServer(), { clusters: { c1: {} }, classWorker });
    const { api, clusters, override, settle, archive } = fleet;
    await api.apply(nativePolicy({ ...CLASS_DEFAULT, ...checksOf(300) }));
    await settle();
    expect((await override("c1")).healthCheck).toEqual(checksOf(300));
    await clusters.c1!.patch({ metadata: { managedFields: [{}] } });
    await archive();
    await settle();
    expect([(await override("c1")).healthCheck, (await clusters.c1!.get()).metadata.annotations]).toEqual([
      undefined,
      undefined,
    ]);
  },
);
