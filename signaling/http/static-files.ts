import { readFileSync } from 'node:fs';
import type { RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { withLinkPreview } from './link-preview.ts';

/** The content security policy: the page may use only its own server, and no inline scripts. */
const POLICY = [
  "default-src 'none'",
  ...['script', 'worker', 'style', 'font', 'img', 'manifest', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
];

/** Serves the built game. Asset names contain a content hash, so only the page itself is fetched again. */
export function staticFiles(folder: string, frameAncestors: string[] = []): RequestListener {
  const policy = [...POLICY, ["frame-ancestors 'self'", ...frameAncestors].join(' ')].join('; ');
  function setHeaders(response: ServerResponse, path: string): void {
    const isAsset = path.startsWith('/assets/');
    response.setHeader('Cache-Control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache');
    response.setHeader('Content-Security-Policy', policy);
    // A page's URL is its room's invite, so it must not leak.
    response.setHeader('Referrer-Policy', 'no-referrer');
    response.setHeader('X-Content-Type-Options', 'nosniff');
  }
  const files = sirv(folder, { etag: true, gzip: true, brotli: true, setHeaders });
  const page = readFileSync(join(folder, 'index.html'), 'utf8');
  return (request, response) => {
    if (/^\/(index\.html)?(\?|$)/.test(request.url ?? '')) {
      setHeaders(response, '/');
      return void response
        .setHeader('Content-Type', 'text/html;charset=utf-8')
        .end(withLinkPreview(page, request));
    }
    // The game makes no range requests, and sirv throws on a range that ends before it starts.
    delete request.headers.range;
    // sirv does not handle a file that cannot be read, or close the file when the client disconnects.
    response.once('pipe', (file) => {
      file.on('error', () => response.destroy());
      request.once('close', () => file.destroy());
    });
    files(request, response);
  };
}
