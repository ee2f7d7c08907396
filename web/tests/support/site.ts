import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

export const DIST = new URL("../../dist/", import.meta.url);

const FOLDER = "/lycee/nsi/";
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
};

export interface Site {
  url: string;
  /** Files to serve besides, or instead of, those of `dist`. */
  extra: Map<string, string>;
  close(): Promise<void>;
}

/** Serves `dist` under a sub-path, with no special header, as any static host would. */
export async function serve(): Promise<Site> {
  const extra = new Map<string, string>();
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    if (!pathname.startsWith(FOLDER)) return void response.writeHead(404).end();
    const name = pathname.slice(FOLDER.length) || "index.html";
    const headers = { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" };
    Promise.resolve(extra.get(name) ?? readFile(new URL(`./${name}`, DIST))).then(
      (content) => response.writeHead(200, headers).end(content),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    extra,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
