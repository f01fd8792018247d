import { chromium } from "playwright-core";
import { percentile, secondsFor } from "../measure.ts";
import { type Figure, progress } from "../report.ts";
import type { Service } from "../service.ts";
import { anyOf, type Scene } from "./scene.ts";

const PAGES =
  "/ /attention /incidents /signals /remediations /policies /policies/workers /classes /draft /rollouts /replays /report /explorer";
const LOADS = 3;
const QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
const SHOWS_ITS_DATA = `document.querySelector("main h1") && !document.querySelector('.loading, [aria-busy="true"]')`;

/** From asking for a page's address until no part of it is loading. */
export async function* timeConsole(service: Service, { failing }: Scene): AsyncGenerator<Figure> {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath) return progress("CHROMIUM does not name a browser, so the console is not timed");
  const { machine } = await service.query<{ machine: { id: string; cluster: { id: string } } }>(
    "query($name: String!) { machine(name: $name) { id cluster { id } } }",
    { name: anyOf(failing).node },
  );
  const paths = new Map([
    ...PAGES.split(" ").map((path) => [path, path] as const),
    ["/clusters/ID", `/clusters/${machine.cluster.id}`],
    ["/machines/ID", `/machines/${machine.id}`],
  ]);
  const browser = await chromium.launch({ executablePath, args: QUIET });
  try {
    const page = await browser.newPage();
    for (const [title, path] of paths) {
      const times: number[] = [];
      for (let load = 0; load < LOADS; load++) {
        await page.goto("about:blank");
        times.push(
          await secondsFor(async () => {
            await page.goto(`${service.url}${path}#token=${service.token}`);
            while (!(await page.evaluate(`Boolean(${SHOWS_ITS_DATA})`))) await page.waitForTimeout(20);
          }),
        );
        const errors = await page.getByRole("button", { name: "Try again" }).count();
        if (errors > 0) throw new Error(`the console's page ${title} shows an error`);
      }
      yield { what: `Console ${title}: median of ${LOADS}`, unit: "s", value: percentile(times, 50), limit: 1 };
    }
  } finally {
    await browser.close();
  }
}
