// The table of results in LaTeX that needs no package. Users' text stays text.
import { GREEK } from './greek.js';

/** @import { Run } from '../../charts/figure/scene.js' */

/** @type {Record<string, string>} */
const SIGNS = {
  ...Object.fromEntries([...'#$%&_{}'].map((sign) => [sign, `\\${sign}`])),
  ...Object.fromEntries([...'<>|'].map((sign) => [sign, `$${sign}$`])),
  ...Object.fromEntries([...GREEK].map(([name, letter]) => [letter, `$\\${name}$`])),
  µ: '$\\mu$',
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  // After the end of a row, these two would be read as its options.
  '[': '{[}',
  '*': '{*}',
  '−': '$-$',
  '±': '$\\pm$',
  '×': '$\\times$',
  '·': '$\\cdot$',
  '–': '--',
  '≤': '$\\le$',
  '≥': '$\\ge$',
  '≠': '$\\ne$',
  '∧': '$\\land$',
  '∨': '$\\lor$',
};
const [RAISED, LOWERED] = [/[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+/g, /[₀-₉]+/g];

/** @param {string} text */
const escaped = (text) =>
  [...text.replace(/\s/g, ' ')]
    .map((sign) => SIGNS[sign] ?? sign)
    .join('')
    .replace(RAISED, (power) => `$^{${power.normalize('NFKC').replace('−', '-')}}$`)
    .replace(LOWERED, (index) => `$_{${index.normalize('NFKC')}}$`);

/** @param {Run[]} runs */
const typeset = (runs) =>
  runs
    .map(({ text, italic, level }) => {
      const letters = italic ? `\\textit{${escaped(text)}}` : escaped(text);
      return level ? `\\text${level > 0 ? 'super' : 'sub'}script{${letters}}` : letters;
    })
    .join('');

/** @param {import('./table.js').Table} table */
export function tableLatex({ rows, notes }) {
  const [head, ...body] = rows.map((row) => `  ${row.map(typeset).join(' & ')} \\\\`);
  const columns = 'lrrl'.slice(0, rows[0].length);
  const rule = '  \\hline';
  const table = [`\\begin{tabular}{${columns}}`, rule, head, rule, ...body, rule, '\\end{tabular}'];
  return `${table.join('\n')}\n\n${notes.map(typeset).join('\\\\\n')}\n`;
}
