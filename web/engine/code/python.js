// The fit in Python: pandas with scikit-learn, or with SciPy for a curve.
import { DIFFERS, opening } from './plan.js';
import { arithmetic, bracketed, joinPieces, quoted } from './syntax.js';

/** @import { Plan } from './plan.js' */

/** @param {Plan} plan */
function read({ fileName, reading, columns, named, left }) {
  const { encoding, marked, delimiter, decimal, skip, rows, missing, forms } = reading;
  const names = `[${columns.map(({ id }) => `"${id}"`).join(', ')}]`;
  const types = columns.map(
    ({ id, levels }, j) => `"${id}": ${levels || forms[j]?.dateFormat ? 'str' : 'float'}`,
  );
  const skipped = skip - Number(named);
  return [
    bracketed('data = pd.read_csv(', [
      quoted(fileName),
      encoding !== 'utf-8' && `encoding="${marked ? 'utf-16' : encoding}"`,
      delimiter !== ',' && `sep=${delimiter === ' ' ? 'r"\\s+"' : quoted(delimiter)}`,
      decimal !== '.' && 'decimal=","',
      skipped > 0 && `skiprows=${skipped}`,
      rows && `nrows=${rows}`,
      named
        ? `usecols=${names}`
        : [
            'header=None',
            `usecols=[${columns.map(({ position }) => position).join(', ')}]`,
            `names=${names}`,
          ],
      `dtype={${types.join(', ')}}`,
      missing.length && `na_values=[${missing.map(quoted).join(', ')}]`,
      'keep_default_na=False',
    ]),
    left.length && `data = data.drop(np.array([${left.join(', ')}]) - 1)  # excluded or held out`,
    missing.length && 'data = data.dropna()',
    ...forms.map(({ dateFormat }, j) => {
      const column = `data["${columns[j].id}"]`;
      return (
        dateFormat &&
        `dates = pd.to_datetime(${column}, format="${dateFormat}")\n${column} = (dates - pd.Timestamp(0)) / pd.Timedelta(days=1)`
      );
    }),
  ];
}

/** @param {Plan} plan */
function linear(plan) {
  const { terms, intercept, ridge, lasso, sigma } = plan;
  const weighted = sigma ? ', sample_weight=weights' : '';
  const kind = lasso ? (ridge ? 'ElasticNet' : 'Lasso') : ridge ? 'Ridge' : 'LinearRegression';
  const columns = terms.map(
    ({ name, product }) => `    ${quoted(name)}: ${arithmetic(product, plan, true)},`,
  );
  const hasIntercept = intercept && terms.length > 0;
  const scaled = terms.length > 1 || ridge || lasso;
  const X = scaled ? 'X / scale' : 'X';
  return {
    imports: [
      `from sklearn.linear_model import ${kind}`,
      scaled && 'from sklearn.preprocessing import StandardScaler',
    ],
    lines: [
      'X = pd.DataFrame({',
      ...(terms.length ? columns : ['    "(Intercept)": 1,']),
      '}, index=data.index, dtype=float)',
      scaled && `scale = StandardScaler().fit(X${weighted}).scale_`,
      (ridge || lasso) &&
        `# Leastwise adds its penalty to the MSE; ${kind} adds it to ${lasso ? 'half the MSE' : 'the sum of squares'}.`,
      bracketed(
        `model = ${kind}(`,
        [
          lasso
            ? [
                `alpha=${lasso} / 2${ridge ? ` + ${ridge}, l1_ratio=${lasso / (lasso + 2 * ridge)}` : ''}`,
                'tol=1e-14',
                'max_iter=10**7',
                'precompute=True',
              ]
            : ridge && [`alpha=${ridge} * ${sigma ? 'weights.sum()' : 'len(y)'}`, 'solver="svd"'],
          !hasIntercept && 'fit_intercept=False',
        ].flat(),
      ),
      `model.fit(${X}, y${weighted})`,
      `fitted = model.predict(${X})`,
      hasIntercept && 'print("(Intercept)", model.intercept_)',
      `for name, value in zip(X, model.coef_${scaled ? ' / scale' : ''}):`,
    ],
  };
}

/**
 * @param {Plan} plan
 * @param {import('../../core/base/types.js').Expression} right
 */
function curve(plan, right) {
  const { parameters, sigma } = plan;
  return {
    imports: ['from scipy.optimize import curve_fit'],
    lines: [
      '',
      `def curve(_, ${parameters.map(({ id }) => id).join(', ')}):`,
      `    return ${arithmetic(right, plan, true)}`,
      '',
      '# SciPy needs a start, so it is given the answer of Leastwise.',
      bracketed(
        'start = {',
        parameters.map(({ id, value }) => `"${id}": ${value ?? 0}`),
        '}',
      ),
      `best, _ = curve_fit(curve, data.index, y, list(start.values())${sigma ? `, sigma=data["${sigma.id}"]` : ''})`,
      'fitted = curve(None, *best)',
      'for name, value in zip(start, best):',
    ],
  };
}

/** @param {Plan} plan */
export function python(plan) {
  const { sigma, mse, tolerance } = plan;
  const { imports, lines } = plan.curve ? curve(plan, plan.curve) : linear(plan);
  return joinPieces([
    opening(plan),
    'import numpy as np',
    'import pandas as pd',
    imports,
    '',
    read(plan),
    '',
    `y = ${arithmetic(plan.response, plan, true)}`,
    sigma && `weights = 1 / data["${sigma.id}"]**2`,
    lines,
    '    print(name, value)',
    '',
    `mse = np.average((y - fitted)**2${sigma ? ', weights=weights' : ''})`,
    'print("MSE", mse)',
    `if not abs(mse - ${mse}) < ${tolerance}:`,
    `    print(${DIFFERS})`,
    '',
  ]);
}
