import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { startHttpServer } from "../../graphql/server.ts";
import { onCleanup } from "../support/cleanup.ts";
import { optionalProgram } from "../support/programs.ts";
import type { TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { builtConsole } from "./build.ts";

export const CHROMIUM = optionalProgram(["chromium", "chromium-browser"], "chromium");

const VIEWPORT = { width: 1200, height: 700 };

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

let started: Promise<{ browser: Browser; consoleFolder: string }> | undefined;

// A new page is a new window and a new process, which costs more than most tests do.
const idlePages: Page[] = [];

async function release(page: Page) {
  await page.evaluate("sessionStorage.clear(); localStorage.clear()");
  await page.goto("about:blank");
  await page.removeAllListeners(undefined, { behavior: "ignoreErrors" });
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(VIEWPORT);
  idlePages.push(page);
}

async function start() {
  const consoleFolder = await builtConsole();
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: QUIET });
  onCleanup(() => {
    // The next file may run in this process.
    started = undefined;
    idlePages.length = 0;
    return browser.close();
  });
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
  async function open(path: string, token: string | null = adminToken) {
    const page = idlePages.pop() ?? (await browser.newPage({ viewport: VIEWPORT }));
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
      await release(page);
      expect(faults).toEqual([]);
    });
    await page.goto(`${url}${path}${token === null ? "" : `#token=${token}`}`);
    return { page, faults, sent, received, ...controlsOf(page) };
  }

  return {
    url,
    browser,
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
  async function confirm(verb: string) {
    await button(verb, dialog).click();
    await dialog.waitFor({ state: "detached" });
  }
  return {
    button,
    dialog,
    card: (name: string) => page.getByRole("region", { name, exact: true }),
    follow: (name: string, within: Page | Locator = page) =>
      within.getByRole("link", { name, exact: true }).first().click(),
    confirm,
    /** Opens a dialog with one button, and confirms it with another. */
    act: async (name: string, verb: string, within: Page | Locator = page) => {
      await button(name, within).click();
      await confirm(verb);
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
