import type { IncomingMessage } from 'node:http';

// Chat programs read a link's Open Graph tags without running the page. The tags say nothing of the room, not even
// whether it exists.

const HOST = /^[\w.[\]:-]{1,255}$/;
const PREFIX = /^(\/[\w.~-]+){1,8}$/;

/** The page's own address, as its reader reached it. Empty if the headers do not make one. It is safe inside HTML. */
function homeOf({ headers }: IncomingMessage): string {
  const first = (name: string): string =>
    String(headers[name] ?? '')
      .split(',')[0]
      .trim();
  const [host, prefix] = [
    first('x-forwarded-host') || first('host'),
    first('x-forwarded-prefix').replace(/\/$/, ''),
  ];
  const scheme = first('x-forwarded-proto') === 'https' ? 'https' : 'http';
  return HOST.test(host) ? `${scheme}://${host}${PREFIX.test(prefix) ? prefix : ''}/` : '';
}

/** Gives the picture the absolute address that Open Graph needs, and an invite its own title. */
export function withLinkPreview(html: string, request: IncomingMessage): string {
  const query = new URLSearchParams(request.url?.split('?')[1]);
  const invitation = query.get('watch') === '1' ? 'Watch a match of Glenhold' : 'Join a match of Glenhold';
  return html
    .replace(/(?<=property="og:image" content=")\.?\/?/, homeOf(request))
    .replace(/(?<=property="og:title" content=")[^"]*/, (title) => (query.has('join') ? invitation : title));
}
