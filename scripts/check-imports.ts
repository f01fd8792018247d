import { readFileSync } from "node:fs";
import { packagePath } from "../src/config/package-files.ts";
import { checkImports } from "./import-rules.ts";
import { filesUnder } from "./steps.ts";

const read = (file: string): string => readFileSync(packagePath(file), "utf8");
const files = ["src", "graphql", "workers", "console"].flatMap(filesUnder).filter((file) => /\.tsx?$/.test(file));
const { dependencies } = JSON.parse(read("package.json")) as { dependencies: Record<string, string> };

const problems = checkImports(Object.fromEntries(files.map((file) => [file, read(file)])), Object.keys(dependencies));
for (const problem of problems) console.error(problem);
console.error(`Checked the imports of ${files.length} files: ${problems.length} problems.`);
process.exitCode = problems.length === 0 ? 0 : 1;
