import { expect, test } from "vitest";
import { PAGES, textOf } from "./pages.ts";

const MANUAL = PAGES.filter((page) => page.startsWith("docs/"));

test.each(MANUAL)("%s has no line of over 200 characters", (page) => {
  const lines = textOf(page).split("\n");
  expect(lines.filter((line) => line.length > 200)).toEqual([]);
});

test.each(PAGES)("%s gives an example on its first screen", (page) => {
  expect(textOf(page).split("\n").slice(0, 30).join("\n")).toContain("```");
});
