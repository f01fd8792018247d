import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { startHttpServer } from "../../graphql/server.ts";
import { buildConsole } from "../../scripts/build-console.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { optionalProgram } from "../support/programs.ts";
import type { TestService } from "../support/service.ts";
import { until } from "../support/until.ts";

export const CHROMIUM = optionalProgram(["chromium", "chromium-browser"], "chromium");

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

let started: Promise<{ browser: Browser; consoleFolder: string }> | undefined;

async function start() {
  // Not dist/, which may be old, or be rebuilt by another test.
  const consoleFolder = temporaryFolder();
  buildConsole(consoleFolder);
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: QUIET });
  onCleanup(() => browser.close());
  return { browser, consoleFolder };
}

/** The real HTTP server with a fresh build of the console. It can stop and come back while the workers go on. */
export async function serveSite({ backend, token: adminToken }: TestService) {
  const { browser, consoleFolder } = await (started ??= start());
  const listen = (port: number) =>
    startHttpServer(
      { ...backend, settings: { ...backend.settings, port } },
      { role: "api", readiness: async () => [], consoleFolder },
    );
  let server = await listen(0);
  const { url } = server;
  onCleanup(() => server.close());

  /** The test fails if the page throws, breaks the content security policy or asks another host for anything. */
  async function open(path: string, token: string | null = adminToken, options: BrowserContextOptions = {}) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
    page.setDefaultTimeout(60_000);
    const faults: string[] = [];
    const sent: string[] = [];
    const received: string[] = [];
    const noteAddress = (address: string) =>
      new URL(address).host === new URL(url).host || faults.push(`asked for ${address}`);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => {
      noteAddress(request.url());
      sent.push(request.postData() ?? "");
    });
    page.on("websocket", (socket) => {
      noteAddress(socket.url());
      socket.on("framereceived", ({ payload }) => received.push(String(payload)));
      socket.on("framesent", ({ payload }) => sent.push(String(payload)));
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${url}${path}${token === null ? "" : `#token=${token}`}`);
    return { page, faults, sent, received, ...controlsOf(page) };
  }

  return {
    url,
    open,
    stop: () => server.close(),
    async restart() {
      server = await listen(Number(new URL(url).port));
    },
  };
}

function controlsOf(page: Page) {
  const button = (name: string, within: Page | Locator = page) => within.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  return {
    button,
    dialog,
    card: (name: string) => page.getByRole("region", { name, exact: true }),
    follow: (name: string, within: Page | Locator = page) =>
      within.getByRole("link", { name, exact: true }).first().click(),
    confirm: async (verb: string) => {
      await button(verb, dialog).click();
      await dialog.waitFor({ state: "detached" });
    },
    untilLive: () => expectText(page.getByRole("status", { name: "Connection" }), "Live"),
  };
}

/** Waits until the element shows all of these. */
export function expectText(locator: Locator, ...expected: (string | RegExp)[]) {
  return until(`${String(locator)} shows ${expected.join(" and ")}`, async () => {
    const text = (await locator.innerText({ timeout: 5000 })).replace(/\s+/g, " ");
    if (expected.every((part) => (typeof part === "string" ? text.includes(part) : part.test(text)))) return true;
    throw new Error(`It shows: ${text}`);
  });
}

export type Site = Awaited<ReturnType<typeof serveSite>>;
