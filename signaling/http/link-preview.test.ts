import { expect, test } from 'vitest';
import { withLinkPreview } from './link-preview.ts';

const PAGE =
  '<meta property="og:title" content="Glenhold" /><meta property="og:image" content="./preview.jpg" />';
const tags = (url, headers) =>
  [...withLinkPreview(PAGE, { url, headers }).matchAll(/content="([^"]*)"/g)].map(([, text]) => text);

test.each([
  ['/', { host: '[::1]:3000' }, 'Glenhold', 'http://[::1]:3000/preview.jpg'],
  ['/?join=KM4T7X&watch=1', { host: 'glen' }, 'Watch a match of Glenhold', 'http://glen/preview.jpg'],
  [
    '/?join=KM4T7X',
    {
      host: 'inner',
      'x-forwarded-host': 'example.org, inner',
      'x-forwarded-proto': 'https',
      'x-forwarded-prefix': '/play/',
    },
    'Join a match of Glenhold',
    'https://example.org/play/preview.jpg',
  ],
  ['/', { host: '"><script>' }, 'Glenhold', 'preview.jpg'],
  ['/', { host: 'glen', 'x-forwarded-prefix': '/"$&' }, 'Glenhold', 'http://glen/preview.jpg'],
])('the preview of %s with %j', (url, headers, title, picture) => {
  expect(tags(url, headers)).toEqual([title, picture]);
});
