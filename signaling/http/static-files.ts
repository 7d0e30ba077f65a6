import type { RequestListener } from 'node:http';
import sirv from 'sirv';

/** The page loads and reaches its own server alone, and runs nothing that is written in it. */
const POLICY = [
  "default-src 'none'",
  ...['script', 'worker', 'style', 'font', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join('; ');

/** Serves the built game. Assets carry their hash in their names, so only the page is ever asked for twice. */
export function staticFiles(folder: string): RequestListener {
  const files = sirv(folder, {
    etag: true,
    gzip: true,
    brotli: true,
    setHeaders(response, path) {
      const isAsset = path.startsWith('/assets/');
      response.setHeader('Cache-Control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache');
      response.setHeader('Content-Security-Policy', POLICY);
      // The address of a page is its room's invite.
      response.setHeader('Referrer-Policy', 'no-referrer');
      response.setHeader('X-Content-Type-Options', 'nosniff');
    },
  });
  return (request, response) => {
    // Nothing in the game asks for part of a file, and sirv throws on a range that runs backwards.
    delete request.headers.range;
    // Nor does it hear of a file that cannot be read, or close one whose reader has gone.
    response.once('pipe', (file) => {
      file.on('error', () => response.destroy());
      request.once('close', () => file.destroy());
    });
    files(request, response);
  };
}
