// Node spends seconds on loading thousands of small files, and keeps their text in memory. A bundle has few files, and
// only the parts of each library that are used.
import { basename, dirname } from "node:path";
import { build, type Plugin } from "vite";
import { packagePath } from "../src/config/package-files.ts";

/** How a `ThreadTask` names the file that it is written in. */
const OWN_MODULE = "module: import.meta.url";

/** A thread loads a task from a file, so each module that defines one must remain a file with the same exports. */
const threadEntries: Plugin = {
  name: "thread-entries",
  transform(code, id) {
    if (id.includes("node_modules") || !code.includes(OWN_MODULE)) return null;
    const fileName = `${basename(dirname(id))}-${basename(id, ".ts")}.js`;
    this.emitFile({ type: "chunk", id, fileName, preserveSignature: "strict" });
    return code.replaceAll(OWN_MODULE, `module: import.meta.resolve("./${fileName}")`);
  },
};

/** Writes the program, with `main.js` as its entry, and the licences of the libraries in it. */
export async function bundle(folder: string, plugins: Plugin[] = []): Promise<void> {
  await build({
    configFile: false,
    root: packagePath("."),
    logLevel: "warn",
    plugins: [...plugins, threadEntries],
    define: { "process.env.NODE_ENV": '"production"' },
    // Piscina starts its threads from a file of its own.
    ssr: { noExternal: true, external: ["piscina"] },
    build: {
      ssr: true,
      target: "node20",
      outDir: folder,
      emptyOutDir: true,
      license: { fileName: "licenses.md" },
      rolldownOptions: {
        input: ["src/main.ts", "src/simulator/child-main.ts"].map((path) => packagePath(path)),
        // It does not say so itself, and most of it is APIs that we never call.
        treeshake: { moduleSideEffects: [{ test: /@kubernetes[\\/]client-node/, sideEffects: false }] },
        output: {
          entryFileNames: "[name].js",
          chunkFileNames: "[name]-[hash].js",
          comments: false,
          // Names and lines stay, for stack traces. One character past Latin-1 would double a file's size in memory.
          minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
        },
      },
    },
  });
}
