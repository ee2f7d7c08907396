/** A worker that fetches, unpacks and compiles the engine while the page's own thread is busy. */

import { compile, type Packed } from "./packed";

declare function postMessage(module: WebAssembly.Module | null): void;

onmessage = ({ data }: MessageEvent<Packed>) => {
  compile(data)
    .then((module) => postMessage(module))
    .catch(() => postMessage(null));
};
