/** A browser has service workers only on HTTPS and on its own machine. Anywhere else the game runs without one. */
export function registerServiceWorker(): void {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  // It is refused where storage is blocked. The game then needs the network, as it does on plain HTTP.
  navigator.serviceWorker.register('./service-worker.js').catch(() => undefined);
  addEventListener(
    'appinstalled',
    () => void navigator.serviceWorker.ready.then(({ active }) => active?.postMessage('cache the rest')),
  );
}
