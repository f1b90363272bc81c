// The table of results in LaTeX that needs no package. Users' text stays text.

/** @import { Run } from '../../charts/figure/scene.js' */

const GREEK = `α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa
  λ lambda μ mu µ mu ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega
  Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega`;

/** @type {Record<string, string>} */
const SIGNS = {
  ...Object.fromEntries([...'#$%&_{}'].map((sign) => [sign, `\\${sign}`])),
  ...Object.fromEntries([...'<>|'].map((sign) => [sign, `$${sign}$`])),
  ...Object.fromEntries(
    Array.from(GREEK.matchAll(/(\S) (\w+)/g), ([, letter, name]) => [letter, `$\\${name}$`]),
  ),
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
};
const RAISED = /[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+/g;

/** @param {string} text */
const escaped = (text) =>
  [...text.replace(/\s/g, ' ')]
    .map((sign) => SIGNS[sign] ?? sign)
    .join('')
    .replace(RAISED, (power) => `$^{${power.normalize('NFKC').replace('−', '-')}}$`);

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
