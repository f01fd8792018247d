#!/usr/bin/env node
import { existsSync } from "node:fs";

const main = new URL("../dist/program/main.js", import.meta.url);
if (existsSync(main)) {
  await import(main.href);
} else {
  console.error("Fleetmedic is not built. Run `npm run build` in its folder.");
  process.exitCode = 2;
}
