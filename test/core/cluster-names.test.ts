import fc from "fast-check";
import { expect, test } from "vitest";
import { qualifiedName, withDisplayNames } from "../../src/core/cluster-names.ts";
import { MANAGEMENT_LABEL, NAMESPACE_LABEL } from "../../src/core/model/basics.ts";

test("no two clusters are named alike, and a name that one cluster has is left short", () => {
  const place = fc.record({
    registrationName: fc.constantFrom("east", "west"),
    namespace: fc.constantFrom("", "a", "b"),
    name: fc.constantFrom("web", "db", "pay"),
  });
  const property = fc.property(fc.uniqueArray(place, { selector: qualifiedName }), (places) => {
    const names = withDisplayNames(
      places.map(({ name, namespace, registrationName }) => ({
        name,
        labels: { [NAMESPACE_LABEL]: namespace, [MANAGEMENT_LABEL]: registrationName },
      })),
    ).map(({ name }) => name);
    expect(new Set(names).size).toBe(places.length);
    for (const [index, { name }] of places.entries())
      expect(names[index] === name).toBe(places.filter((other) => other.name === name).length === 1);
  });
  fc.assert(property, { seed: 1 });
});
