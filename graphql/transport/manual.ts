import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { FastifyInstance } from "fastify";
import { packagePath } from "../../src/config/package-files.ts";

const STYLE = `:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 52rem; margin: 0 auto; padding: 1rem 1rem 80vh }
pre, :target { padding: 0.5rem; background: #8882; border-radius: 4px }
pre, table { display: block; overflow-x: auto }
table { border-collapse: collapse }
td, th { padding: 0.25rem 0.5rem; border: 1px solid #8886; text-align: left }
img { max-width: 100% }`;

/**
 * Serves the manual that came with this version, for the runbook links in alerts. It needs no sign-in and no database.
 * Each file has its own route, so no request's path reaches the file system.
 */
export function serveManual(app: FastifyInstance): void {
  app.get("/docs/style.css", (_request, reply) => reply.type("text/css; charset=utf-8").send(STYLE));
  for (const name of readdirSync(packagePath("docs")).filter((each) => each.endsWith(".md"))) {
    let page: Promise<string> | undefined;
    app.get(`/docs/${name}`, async (_request, reply) => {
      page ??= render(name);
      return reply.type("text/html; charset=utf-8").send(await page);
    });
  }
  for (const name of readdirSync(packagePath("docs/images")).filter((each) => each.endsWith(".png"))) {
    const path = packagePath(`docs/images/${name}`);
    app.get(`/docs/images/${name}`, async (_request, reply) => reply.type("image/png").send(await readFile(path)));
  }
}

async function render(name: string): Promise<string> {
  const { Marked } = await import("marked");
  const marked = new Marked({
    renderer: {
      heading({ text, tokens, depth }): string {
        const anchor = text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-");
        return `<h${depth} id="${anchor}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
    },
  });
  const body = await marked.parse(await readFile(packagePath(`docs/${name}`), "utf8"));
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Fleetmedic: ${name.replace(".md", "")}</title><link rel="stylesheet" href="style.css"><main>${body}</main></html>`;
}
