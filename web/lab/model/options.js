// The fit's options that are in force, in words.
import { formatNumber } from '../../charts/format.js';

/**
 * @param {import('../state/store.js').FitOptions} options
 * @returns {[option: string, text: string][]}
 */
export function activeOptions({ ridge, lasso, test, sigma, curve }) {
  return Object.entries({
    ridge: ridge && !curve && `Ridge λ = ${formatNumber(ridge, 3)}`,
    lasso: lasso && !curve && `Lasso λ = ${formatNumber(lasso, 3)}`,
    test: test && `${formatNumber(100 * test, 3)}% held out`,
    sigma: sigma && `Weighted by 1 / ${sigma}²`,
  }).flatMap(([option, text]) => (text ? [[option, text]] : []));
}
