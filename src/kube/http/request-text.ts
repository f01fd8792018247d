import { KubeError } from "../errors.ts";

export interface Request {
  method: string;
  /** With its query. */
  path: string;
  headers: Readonly<Record<string, string | null | undefined>>;
  body: { type: string; text: string } | undefined;
}

const PATH = /^\/[!-~]*$/;
const CONTROL = /[^\t -~\u00a0-\u{10ffff}]/u;

/** A request as it is sent. Refuses a path or a value that could pass for the start of another header or request. */
export function requestText({ method, path, headers, body }: Request): string {
  if (!PATH.test(path)) throw new KubeError("invalid", "the request cannot be sent: its path is not escaped");
  let text = `${method} ${path} HTTP/1.1\r\n`;
  for (const name in headers) {
    const value = headers[name];
    if (!value) continue;
    if (CONTROL.test(value)) {
      throw new KubeError("invalid", `the request cannot be sent: its ${name} header holds a control character`);
    }
    text += `${name}: ${value}\r\n`;
  }
  if (!body) return `${text}\r\n`;
  return `${text}content-type: ${body.type}\r\ncontent-length: ${Buffer.byteLength(body.text)}\r\n\r\n${body.text}`;
}
