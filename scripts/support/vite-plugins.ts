import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transformWithOxc, type Plugin, type Rolldown } from 'vite';
import { ROOT } from './fingerprints.js';

type Bundle = Rolldown.OutputBundle;

/** The files of game/public that the page, and the installed app, need. */
const PUBLIC_FILES = { first: ['check-browser.js'], later: ['manifest.webmanifest', 'icon-192.png'] };

const isPageBuild: Plugin['apply'] = (_, { command, isSsrBuild }) => command === 'build' && !isSsrBuild;

/** The lands, and WebRTC. */
const isFetchedLater = (file: Bundle[string]): boolean =>
  file.type === 'chunk' && file.isDynamicEntry && !file.facadeModuleId?.endsWith('main.tsx');

/** All that the page fetches before its title. */
const firstLoadOf = (bundle: Bundle): Bundle[string][] =>
  Object.values(bundle).filter(
    (file) => /\.(js|css|woff2|svg)$/.test(file.fileName) && !isFetchedLater(file),
  );

/**
 * Builds each Worker as one more entry of the page's build, so that they share chunks. Vite would bundle each apart,
 * and a player would fetch the rules and the codecs three times.
 */
export const workersShareChunks: Plugin = {
  name: 'workers-share-chunks',
  enforce: 'pre',
  apply: isPageBuild,
  transform(code, id) {
    const changed = code.replace(
      /new URL\('(\.[^']+\.worker\.ts)', import\.meta\.url\)/g,
      (_, path: string) => {
        const reference = this.emitFile({
          type: 'chunk',
          id: join(dirname(id), path),
          preserveSignature: false,
        });
        return `import.meta.ROLLUP_FILE_URL_${reference}`;
      },
    );
    return changed === code ? null : changed;
  },
};

/** Tells the loading bar what there is to fetch, and how large each file is. See game/boot.ts. */
export const listFiles: Plugin = {
  name: 'list-files',
  transformIndexHtml: {
    order: 'post',
    handler(html, { bundle = {} }) {
      const files = firstLoadOf(bundle)
        .filter(({ fileName }) => !html.includes(fileName))
        .map(
          (file) => `${file.fileName}:${Buffer.byteLength(file.type === 'chunk' ? file.code : file.source)}`,
        );
      return html.replace('data-files=""', `data-files="${files.join(' ')}"`);
    },
  },
};

/** Writes the service worker, with the list of this release's files. */
export const serviceWorker: Plugin = {
  name: 'service-worker',
  apply: isPageBuild,
  generateBundle: {
    order: 'post',
    async handler(_, bundle) {
      const namesOf = (files: Bundle[string][]): string[] => files.map(({ fileName }) => fileName).sort();
      const path = join(ROOT, 'game/installed-app/service-worker.ts');
      const { code } = await transformWithOxc(readFileSync(path, 'utf8'), path);
      const files = {
        entry: namesOf(
          Object.values(bundle).filter(
            (file) => file.type === 'chunk' && file.facadeModuleId?.endsWith('index.html'),
          ),
        )[0],
        first: [...namesOf(firstLoadOf(bundle)), ...PUBLIC_FILES.first],
        later: [...namesOf(Object.values(bundle).filter(isFetchedLater)), ...PUBLIC_FILES.later],
      };
      const page = bundle['index.html'];
      const name = createHash('sha256')
        .update(JSON.stringify(files) + code)
        .update(page.type === 'asset' ? page.source : '')
        .digest('hex')
        .slice(0, 16);
      const source = `const GLENHOLD_RELEASE = ${JSON.stringify({ name, ...files })};\n${code.replace('export {};', '')}`;
      this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
    },
  },
};
