// The architecture, as rules about who may import what.
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { parseSync, Visitor } from "oxc-parser";

interface Import {
  file: string;
  /** A path from the project's root, or else a package's name or `node:…`. */
  target: string;
  ours: boolean;
  typeOnly: boolean;
}

/** Each driver, and the only folders that may import it. */
const DRIVERS: [packages: RegExp, folders: string[]][] = [
  [/^(pg|@prisma\/.*)$/, ["src/store/"]],
  [/^(bullmq|ioredis)$/, ["src/queue/"]],
  [/^@kubernetes\//, ["src/kube/"]],
  [/^openid-client$/, ["src/sign-in/"]],
  [/^graphql-(ws|sse)$/, ["graphql/", "src/cli/", "console/"]],
  [/^graphql$/, ["graphql/", "console/explorer/"]],
  [/^(graphql-query-complexity|fastify)$/, ["graphql/"]],
  [/^@(apollo|as-integrations|escape\.tech|fastify|graphql-tools)\//, ["graphql/"]],
];

/** These do no I/O, and so may import only these packages. */
const PURE_FOLDERS = ["src/core/", "src/manifests/", "src/display/"];
const PURE_PACKAGES = [
  "zod",
  "js-yaml",
  "re2js",
  "fastest-levenshtein",
  "@marcbachmann/cel-js",
  "node:crypto",
  "node:util",
  "node:buffer",
];

const SERVICES_AND_ABOVE = ["src/services/", "src/controller/", "graphql/", "workers/", "src/cli/"];

/** What a folder may not use. Naming its types is allowed, except in the core. */
const FORBIDDEN: Record<string, string[]> = {
  "src/manifests/": ["src/store/", "src/queue/", "src/kube/", "src/providers/", ...SERVICES_AND_ABOVE],
  "src/kube/": ["src/store/", "src/queue/", "src/providers/", ...SERVICES_AND_ABOVE],
  "src/providers/": ["src/store/", "src/queue/", ...SERVICES_AND_ABOVE],
  "src/store/": ["src/queue/", "src/kube/", "src/providers/", ...SERVICES_AND_ABOVE],
  "src/queue/": ["src/store/", "src/kube/", "src/providers/", ...SERVICES_AND_ABOVE],
  "src/services/": ["src/controller/", "graphql/", "workers/", "src/cli/"],
  "src/controller/": ["graphql/", "workers/", "src/cli/"],
  "graphql/": ["src/controller/", "workers/", "src/store/", "src/queue/", "src/kube/", "src/providers/", "src/cli/"],
  "workers/": ["graphql/", "src/store/", "src/kube/", "src/providers/", "src/cli/"],
  "src/cli/": ["src/store/", "src/queue/", "src/services/", "src/controller/", "graphql/", "workers/"],
  "console/": ["src/", "graphql/", "workers/"],
};

/** The commands that start the service or open its database. Only they may import its wiring. */
const ENTRY_POINTS = [
  "src/main.ts",
  "src/cli/commands/serve.ts",
  "src/cli/commands/backup.ts",
  "src/cli/commands/reset-key.ts",
  "src/demo/",
];

const within = (path: string, folders: string[]): boolean => folders.some((folder) => path.startsWith(folder));

function packageOf(specifier: string): string {
  if (isBuiltin(specifier)) return specifier.replace(/^(node:)?/, "node:");
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

function importsOf(file: string, text: string): Import[] {
  const imports: Import[] = [];
  function add(specifier: unknown, kind?: string | null): void {
    if (typeof specifier !== "string") return;
    const ours = specifier.startsWith(".");
    const target = ours ? posix.join(posix.dirname(file), specifier) : packageOf(specifier);
    imports.push({ file, target, ours, typeOnly: kind === "type" });
  }
  new Visitor({
    ImportDeclaration: (node) => add(node.source.value, node.importKind),
    ExportNamedDeclaration: (node) => add(node.source?.value, node.exportKind),
    ExportAllDeclaration: (node) => add(node.source.value, node.exportKind),
    ImportExpression: ({ source }) => add(source.type === "Literal" ? source.value : null),
    TSImportType: (node) => add(node.source.value, "type"),
  }).visit(parseSync(file, text).program);
  return imports;
}

function objectionToOurs({ file, target, typeOnly }: Import): string | null {
  if (file.startsWith("src/core/") && !target.startsWith("src/core/")) return "the core imports only itself";
  if (target.startsWith("src/display/"))
    return within(file, ["src/display/", "src/cli/", "console/"]) ? null : "it is for clients";
  if (file.startsWith("src/display/")) return "it is bundled into the console, so it imports only itself";
  if (file.startsWith("src/sign-in/") && !target.startsWith("src/sign-in/"))
    return "it is bundled into the console, so it imports only itself";
  if (target.startsWith("src/sign-in/") && file.startsWith("console/")) return null;
  if (file.startsWith("src/config/") && !within(target, ["src/config/", "src/core/"]))
    return "src/config/ imports only the core";
  if (target.startsWith("src/app/") && !within(file, ["src/app/", ...ENTRY_POINTS]))
    return "only entry points import src/app/";
  if (target.startsWith("src/store/generated/") && !file.startsWith("src/store/")) return "Prisma stays in src/store/";
  if (within(target, ["test/", "scripts/", "bench/"])) return "that folder is not shipped";
  if (typeOnly) return null;
  const rule = Object.entries(FORBIDDEN).find(([folder, others]) => file.startsWith(folder) && within(target, others));
  return rule ? `${rule[0]} may not use that folder` : null;
}

function objectionToPackage({ file, target, typeOnly }: Import, dependencies: string[]): string | null {
  if (within(file, PURE_FOLDERS) && !PURE_PACKAGES.includes(target)) return "this folder does no I/O";
  const folders = DRIVERS.find(([packages]) => packages.test(target))?.[1];
  if (folders && !within(file, folders)) return `it belongs in ${folders.join(" or ")}`;
  const installed = typeOnly || target.startsWith("node:") || dependencies.includes(target);
  // The console is bundled, so what it imports need not be installed beside it.
  return installed || file.startsWith("console/") ? null : "it is not among package.json's dependencies";
}

/** Each cycle as the imports that form it. `nodeOf` maps a path to the unit that must not be in a cycle. */
function findCycles(imports: Import[], nodeOf: (path: string) => string): Import[][] {
  const edges = new Map<string, Map<string, Import>>();
  for (const one of imports) {
    const from = nodeOf(one.file);
    edges.set(from, (edges.get(from) ?? new Map<string, Import>()).set(nodeOf(one.target), one));
  }
  const cycles: Import[][] = [];
  const done = new Set<string>();
  function visit(node: string, trail: Import[]): void {
    const start = trail.findIndex(({ file }) => nodeOf(file) === node);
    if (start >= 0) {
      cycles.push(trail.slice(start));
    } else if (!done.has(node)) {
      for (const [next, one] of edges.get(node) ?? []) visit(next, [...trail, one]);
      done.add(node);
    }
  }
  for (const node of edges.keys()) visit(node, []);
  return cycles;
}

/** Files may name each other's types, which are gone at run time. */
function fileCycles(imports: Import[]): string[] {
  const atRunTime = imports.filter(({ ours, typeOnly }) => ours && !typeOnly);
  return findCycles(atRunTime, (path) => path).map(
    (cycle) => `import cycle: ${[cycle[0]?.file, ...cycle.map(({ target }) => target)].join(" -> ")}`,
  );
}

/** A folder of the layout: `src/store`, `graphql` and so on. */
function folderOf(path: string): string {
  return path.split("/", path.startsWith("src/") ? 2 : 1).join("/");
}

/** Types count here: a folder that names another's types cannot be read or moved without it. */
function folderCycles(imports: Import[]): string[] {
  const crossing = imports.filter(({ file, target, ours }) => ours && folderOf(file) !== folderOf(target));
  return findCycles(crossing, folderOf).map(
    (cycle) => `cycle between folders: ${cycle.map(({ file, target }) => `${file} imports ${target}`).join(", and ")}`,
  );
}

/** Takes the text of each source file by its path, and returns one line for each broken rule. */
export function checkImports(sources: Record<string, string>, dependencies: string[]): string[] {
  const imports = Object.entries(sources).flatMap(([file, text]) => importsOf(file, text));
  const objections = imports.flatMap((one) => {
    const objection = one.ours ? objectionToOurs(one) : objectionToPackage(one, dependencies);
    return objection ? [`${one.file} imports ${one.target}: ${objection}`] : [];
  });
  return [...objections, ...fileCycles(imports), ...folderCycles(imports)];
}
