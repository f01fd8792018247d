import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { policy } from "../services/policies/support.ts";
import { folder } from "./repository.ts";
import { cli, json } from "./support.ts";

const namesIn = async (path: string) =>
  (await json`convert -R -f ${path}`).policies.map(({ metadata }) => metadata.name);

test("-R reads every folder but the hidden ones, and only YAML and JSON", async () => {
  const root = folder({
    "a.yaml": policy("a"),
    "teams/shop/b.YML": policy("b"),
    "teams/README.md": "{ not: [yaml",
    ".github/workflows/ci.yaml": "{ not: [yaml",
    ".git/x.json": "{",
    "node_modules/x/y.json": "{",
  });
  expect(await namesIn(root)).toEqual(["a", "b"]);
});

test("a broken file in a subfolder fails with -R, and is named as unread without", async () => {
  const root = folder({ "a.yaml": policy("a"), "teams/shop/b.yaml": "{ not: [yaml" });
  expect(await cli`convert -R -f ${root}`).toMatchObject({ code: 2, stderr: expect.stringContaining("shop/b.yaml:") });
  expect(await cli`convert -f ${root}`).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/teams\/shop are not read without -R/),
  });
});

test("a subfolder that is named too gets no warning", async () => {
  const root = folder({ "a.yaml": policy("a"), "teams/b.yaml": policy("b") });
  expect(await cli`convert -f ${root} -f ${join(root, "teams")}`).toMatchObject({ code: 0, stderr: "" });
});

test("a folder with only subfolders says that it needs -R", async () => {
  expect((await cli`convert -f ${folder({ "teams/b.yaml": policy("b") })}`).stderr).toContain("without -R");
});

test("links are followed, but not round a loop or up to the folders around", async () => {
  const root = folder({ "ours/a.yaml": policy("a"), "shared/b.yaml": policy("b"), "other/c.yaml": policy("c") });
  for (const [name, target] of Object.entries({ self: ".", up: "..", shared: "../shared", again: "../shared" })) {
    symlinkSync(target, join(root, "ours", name));
  }
  symlinkSync("../ours", join(root, "shared/back"));
  expect(await namesIn(join(root, "ours"))).toEqual(["a", "b"]);
  expect((await cli`convert -R -f ${join(root, "ours")}`).stderr).toContain("ours/up is not followed");
});

test("a broken link is an error with -R, and does not stop a read of the folder above", async () => {
  const root = folder({ "a.yaml": policy("a"), "teams/b.yaml": policy("b") });
  symlinkSync("../moved", join(root, "teams/shop"));
  expect(await cli`convert -R -f ${root}`).toMatchObject({ code: 2, stderr: expect.stringContaining("teams/shop") });
  expect((await cli`convert -f ${root}`).code).toBe(0);
});

test("a kustomization is said to be passed over", async () => {
  const root = folder({ "a.yaml": policy("a"), "kustomization.yaml": "resources: [a.yaml]\n" });
  expect((await cli`convert -f ${root}`).stderr).toMatch(/kustomization.yaml: is passed over.*kustomize build/);
});
