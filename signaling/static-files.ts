import type { RequestListener } from 'node:http';
import sirv from 'sirv';

/** Serves the built game. Assets carry their hash in their names, so only the page is ever asked for twice. */
export function staticFiles(folder: string): RequestListener {
  return sirv(folder, {
    etag: true,
    gzip: true,
    brotli: true,
    setHeaders(response, path) {
      const isAsset = path.startsWith('/assets/');
      response.setHeader('Cache-Control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache');
      response.setHeader('X-Content-Type-Options', 'nosniff');
    },
  });
}
