import type { HtmlTagDescriptor, Plugin } from "vite";

/** Has `index.html` ask at once for what its first picture needs: the interface and its fonts. */
export function preload(): Plugin {
  return {
    name: "preload",
    transformIndexHtml: (_, { bundle = {} }) =>
      Object.values(bundle).flatMap((file): HtmlTagDescriptor[] => {
        const link = (attrs: HtmlTagDescriptor["attrs"]): HtmlTagDescriptor[] => [
          { tag: "link", injectTo: "head", attrs: { ...attrs, href: `./${file.fileName}` } },
        ];
        if (file.type === "chunk" && file.name === "main") return link({ rel: "modulepreload" });
        if (!file.fileName.endsWith(".woff2")) return [];
        return link({ rel: "preload", as: "font", crossorigin: true });
      }),
  };
}
