/** Has the service worker keep the page for use with no network. A file needs none. */
export function keepOffline(): void {
  if (!location.protocol.startsWith("http") || !("serviceWorker" in navigator)) return;
  navigator.serviceWorker.register("./offline.js").catch(() => {
    // Where it is forbidden, or for `pupitre.html` on its own, the page works as long as it is served.
  });
}
