import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { concatAST, type DocumentNode, parse, Source } from "graphql";
import { packagePath } from "../src/config/package-files.ts";

/** Every SDL file, as one document. */
export function readTypeDefinitions(): DocumentNode {
  const folder = packagePath("graphql/schema");
  const files = readdirSync(folder).filter((file) => file.endsWith(".graphql"));
  return concatAST(
    files.sort().map((file) => parse(new Source(readFileSync(join(folder, file), "utf8"), file), { noLocation: true })),
  );
}
