// Writes all that is made from the element's script: the page as one HTML file, the lessons, the
// anywidget entry and the element's types.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bundle, licences } from './bundle.js';

/**
 * A page of the site with its styles inside, so that its source is all that a teacher has to copy.
 * @param {string} path
 */
const styled = (path) =>
  readFileSync(path, 'utf8').replace(
    /<link rel="stylesheet" href="(.*)">/,
    (_, name) => `<style>\n${readFileSync(join(dirname(path), name), 'utf8')}</style>`,
  );

const script = readFileSync('web/dist/leastwise-lab.js', 'utf8');
const site = await bundle('web/site/page.js', {
  loader: { '.csv': 'text', '.css': 'text', '.html': 'text' },
});
// After "<!--", HTML would not take the next "</script>" for the script's end.
const inline = (/** @type {string} */ code) => code.replaceAll('<!--', '\\x3c!--');
const scripts = `<script id="lab-script">${inline(script)}</script><script>${inline(site.code + licences())}</script>`;
writeFileSync(
  'web/dist/index.html',
  styled('web/site/index.html').replace(/<script src.*<\/script>/s, () => scripts),
);

// anywidget loads a module from its text, where it can import no file beside it.
const widget = readFileSync('web/site/widget.js', 'utf8');
writeFileSync('web/dist/leastwise-widget.js', `${script}\n${widget}`);
copyFileSync('web/lab/public.d.ts', 'web/dist/leastwise-lab.d.ts');

mkdirSync('web/dist/lessons', { recursive: true });
for (const name of ['heart-rate', 'life-span'])
  writeFileSync(`web/dist/lessons/${name}.html`, styled(`web/site/lessons/${name}.html`));
