const EXTENSIONS = { save: 'glensave', replay: 'glenreplay', picture: 'png', progress: 'glenprogress' };

/** The browser may begin to read the file well after the click. */
const URL_LIFE_MS = 60_000;

/** Hands a file to the browser, named after its mode and the local time. */
export function download(
  type: keyof typeof EXTENSIONS,
  mode: string,
  parts: (Uint8Array | Blob)[],
  at = Date.now(),
): void {
  const time = new Date(at)
    .toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' })
    .replace(':', '')
    .replace(' ', '-');
  const href = URL.createObjectURL(
    new Blob(parts as BlobPart[], { type: type === 'picture' ? 'image/png' : 'application/octet-stream' }),
  );
  Object.assign(document.createElement('a'), {
    href,
    download: `glenhold-${mode}-${time}.${EXTENSIONS[type]}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}
