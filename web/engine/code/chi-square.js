// A fit for a lab report in Python and R: it minimises χ², and takes its errors from the Jacobian.
import { arithmetic } from './arithmetic.js';
import { comment, quoted } from './script.js';
import { bracketed } from './syntax.js';

/** @import { Expression } from '../../core/base/types.js' */
/** @import { Plan } from './plan.js' */

/**
 * What the two languages write alike.
 * @param {Plan} plan
 * @param {boolean} python
 */
function partsOf(plan, python) {
  const { parameters, lines, reading, x } = plan.measured;
  const scope = { ...plan, parameters: [...parameters, ...lines] };
  const free = parameters.filter(({ isFixed }) => !isFixed);
  const fixed = parameters.filter(({ isFixed }) => isFixed);
  const columnOf = (/** @type {string | undefined} */ name) =>
    plan.columns.find((column) => column.name === name);
  const held = [...(reading?.held ?? []), ...(reading ? [reading.response] : [])];
  const infinity = python ? 'np.inf' : 'Inf';
  return {
    free,
    write: (/** @type {Expression | undefined} */ expression) =>
      expression ? arithmetic(expression, scope, python) : '0',
    signature: [...free.map(({ id }) => id), ...fixed.map(({ id, value }) => `${id}=${value}`)],
    isBounded: free.some(({ lower, upper }) => lower !== null || upper !== null),
    lower: free.map(({ lower }) => String(lower ?? `-${infinity}`)),
    upper: free.map(({ upper }) => String(upper ?? infinity)),
    steps: free.map(({ step }) => step),
    xId: columnOf(x)?.id,
    /** The columns of the reading's row, but for x. */
    point: held.map(({ name, value }) => {
      const { id, levels } = columnOf(name) ?? {};
      return [id, levels ? quoted(String(levels.get(String(value)))) : value];
    }),
  };
}

/** @param {Plan} plan */
export function chiSquareInPython(plan) {
  const { sigmaX, uncertainty, robust } = plan;
  const { right, slope, response, lines, reading, isBelieved } = plan.measured;
  const { free, write, signature, isBounded, lower, upper, steps, xId, point } = partsOf(
    plan,
    true,
  );
  /** @type {(name: string, expression: Expression | undefined) => string[]} */
  const define = (name, expression) => [
    bracketed(`def ${name}(`, ['data', signature], '):'),
    `    return np.zeros(len(data)) + ${write(expression)}`,
    '',
  ];
  const errorOf = (/** @type {string} */ slopes) => `np.linalg.norm(${slopes} @ root, axis=1)`;
  return {
    imports: [
      `from scipy.optimize import least_squares${reading ? ', newton' : ''}`,
      uncertainty && 'from scipy.stats import chi2',
    ],
    lines: [
      `y = ${write(response)}`,
      uncertainty?.carried && comment('code.carried'),
      `sigma = np.zeros(len(y)) + ${uncertainty ? write(uncertainty.expression) : 1}`,
      sigmaX && `sigma_x = ${write(sigmaX)}`,
      '',
      define('curve', right),
      (sigmaX || reading) && define('steepness', slope),
      'def spread(p):',
      sigmaX
        ? [
            comment('code.sigma-x', {}, '    # '),
            '    return np.hypot(sigma, steepness(data, *p) * sigma_x)',
          ]
        : '    return sigma',
      '',
      'def residuals(p):',
      '    return np.asarray((y - curve(data, *p)) / spread(p))',
      '',
      'def jacobian(f, p):',
      comment('code.differences', {}, '    # '),
      bracketed('    steps = np.diag([', steps, '])'),
      '    slopes = [(f(p + step) - f(p - step)) / (2 * step.sum()) for step in steps]',
      '    return np.reshape(slopes, (len(p), len(f(p)))).T',
      '',
      comment('code.needs-start', { library: 'SciPy' }),
      bracketed(
        'start = {',
        free.map(({ id, value }) => `"${id}": ${value}`),
        '}',
      ),
      'best = np.array(list(start.values()), float)',
      free.length > 0 &&
        bracketed(
          'best = least_squares(',
          [
            'residuals, best, lambda p: jacobian(residuals, p), x_scale="jac"',
            isBounded && `bounds=([${lower.join(', ')}], [${upper.join(', ')}])`,
          ],
          ').x',
        ),
      'chi_square, df = np.sum(residuals(best)**2), len(y) - len(best)',
      uncertainty && 'print("chi-square", chi_square, "df", df, "p", chi2.sf(chi_square, df))',
      '',
      comment(robust ? 'code.robust' : isBelieved ? 'code.believed' : 'code.scaled'),
      `scatter = ${isBelieved ? 1 : 'np.sqrt(chi_square / df)'}`,
      'Q, R = np.linalg.qr(jacobian(residuals, best))',
      robust
        ? 'root = np.linalg.solve(R, Q.T * residuals(best) / (1 - np.sum(Q**2, axis=1)))'
        : 'root = scatter * np.linalg.inv(R)',
      'covariance = root @ root.T',
      'for name, value, error in zip(start, best, np.sqrt(np.diag(covariance))):',
      '    print(name, value, "+-", error)',
      lines.length > 0 && [
        '',
        bracketed('def work_out(', signature, '):'),
        lines.map(({ id, expression }) => `    ${id} = ${write(expression)}`),
        `    return np.array([${lines.map(({ id }) => id).join(', ')}], float)`,
        '',
        comment('code.delta'),
        `errors = ${errorOf('jacobian(lambda p: work_out(*p), best)')}`,
        bracketed(
          'names = [',
          lines.map(({ name }) => quoted(name)),
          ']',
        ),
        'for name, value, error in zip(names, work_out(*best), errors):',
        '    print(name, value, "+-", error)',
      ],
      reading && [
        '',
        comment('code.read-back', { count: reading.readings }),
        'def row_at(x):',
        bracketed(
          '    return pd.DataFrame({',
          [`"${xId}": [x]`, point.map(([id, value]) => `"${id}": [${value}]`)],
          '})',
        ),
        '',
        'def one(f, x, p=best):',
        '    return np.asarray(f(row_at(x), *p))',
        '',
        `for x in [${reading.starts.join(', ')}]:`,
        `    x = newton(lambda x: one(curve, x)[0] - (${reading.y}), x, lambda x: one(steepness, x)[0], disp=False)`,
        reading.noise
          ? `    noise = np.ravel((lambda data: ${write(reading.noise)})(row_at(x)))[0]`
          : '    noise = np.mean(spread(best)**-2)**-0.5',
        `    of_fit = ${errorOf('jacobian(lambda p: one(curve, x, p), best)')}[0]`,
        `    error = np.hypot(of_fit, scatter * noise / np.sqrt(${reading.readings}))`,
        `    print("${xId}", x, "+-", error / abs(one(steepness, x)[0]))`,
      ],
      '',
      'mse = chi_square / np.sum(spread(best)**-2)',
    ],
  };
}

/** @param {Plan} plan */
export function chiSquareInR(plan) {
  const { sigmaX, uncertainty, robust } = plan;
  const { right, slope, response, lines, reading, isBelieved } = plan.measured;
  const { free, write, signature, isBounded, lower, upper, steps, xId, point } = partsOf(
    plan,
    false,
  );
  /** @type {(name: string, expression: Expression | undefined) => string[]} */
  const define = (name, expression) => [
    bracketed(`${name} <- function(`, ['data', signature], ') {'),
    `  with(data, numeric(nrow(data)) + ${write(expression)})`,
    '}',
  ];
  const errorOf = (/** @type {string} */ slopes) => `sqrt(rowSums((${slopes} %*% root)^2))`;
  return [
    `y <- with(data, ${write(response)})`,
    uncertainty?.carried && comment('code.carried'),
    `sigma <- numeric(length(y)) + ${uncertainty ? `with(data, ${write(uncertainty.expression)})` : 1}`,
    sigmaX && `sigma_x <- with(data, ${write(sigmaX)})`,
    '',
    define('curve', right),
    (sigmaX || reading) && define('steepness', slope),
    'at <- function(f, rows, p) do.call(f, c(list(rows), unname(p)))',
    sigmaX
      ? [
          comment('code.sigma-x'),
          'spread <- function(p) sqrt(sigma^2 + (at(steepness, data, p) * sigma_x)^2)',
        ]
      : 'spread <- function(p) sigma',
    'misfits <- function(p) (y - at(curve, data, p)) / spread(p)',
    comment('code.differences'),
    bracketed('steps <- c(', steps),
    'jacobian <- function(f, p) {',
    '  step <- function(j) steps * (seq_along(p) == j)',
    '  slope <- function(j) (f(p + step(j)) - f(p - step(j))) / (2 * steps[j])',
    '  matrix(vapply(seq_along(p), slope, f(p)), length(f(p)))',
    '}',
    '',
    comment('code.needs-start', { library: 'nlminb' }),
    bracketed(
      'b <- c(',
      free.map(({ id, value }) => `"${id}" = ${value}`),
    ),
    free.length > 0 &&
      bracketed(
        'b <- nlminb(',
        [
          'b',
          'function(p) sum(misfits(p)^2)',
          'function(p) 2 * crossprod(jacobian(misfits, p), misfits(p))',
          'scale = 1e-4 / steps',
          isBounded && [`lower = c(${lower.join(', ')})`, `upper = c(${upper.join(', ')})`],
        ],
        ')$par',
      ),
    'chi_square <- sum(misfits(b)^2)',
    'df <- length(y) - length(b)',
    uncertainty &&
      'cat("chi-square", chi_square, "df", df, "p", pchisq(chi_square, df, lower.tail = FALSE), "\\n")',
    '',
    comment(robust ? 'code.robust' : isBelieved ? 'code.believed' : 'code.scaled'),
    `scatter <- ${isBelieved ? 1 : 'sqrt(chi_square / df)'}`,
    free.length > 0
      ? [
          'QR <- qr(jacobian(misfits, b), tol = 0)',
          robust
            ? 'root <- backsolve(qr.R(QR), t(qr.Q(QR) * misfits(b) / (1 - rowSums(qr.Q(QR)^2))))'
            : 'root <- backsolve(qr.R(QR), diag(scatter, length(b)))',
        ]
      : 'root <- matrix(0, 0, 0)',
    'covariance <- tcrossprod(root)',
    'report <- function(names, values, errors) {',
    '  cat(sprintf("%s %.12g +- %.12g\\n", names, values, errors), sep = "")',
    '}',
    'report(names(b), b, sqrt(diag(covariance)))',
    lines.length > 0 && [
      '',
      bracketed('work_out <- function(', signature, ') {'),
      lines.map(({ id, expression }) => `  ${id} <- ${write(expression)}`),
      `  c(${lines.map(({ id }) => id).join(', ')})`,
      '}',
      'worked <- function(p) do.call(work_out, as.list(unname(p)))',
      comment('code.delta'),
      bracketed(
        'labels <- c(',
        lines.map(({ name }) => quoted(name)),
      ),
      `report(labels, worked(b), ${errorOf('jacobian(worked, b)')})`,
    ],
    reading && [
      '',
      comment('code.read-back', { count: reading.readings }),
      bracketed('row_at <- function(x) data.frame(', [
        `"${xId}" = x`,
        point.map(([id, value]) => `"${id}" = ${value}`),
      ]),
      `for (x in c(${reading.starts.join(', ')})) {`,
      `  for (round in 1:20) x <- x - (at(curve, row_at(x), b) - (${reading.y})) / at(steepness, row_at(x), b)`,
      reading.noise
        ? `  noise <- with(row_at(x), ${write(reading.noise)})`
        : '  noise <- mean(spread(b)^-2)^-0.5',
      `  of_fit <- ${errorOf('jacobian(function(p) at(curve, row_at(x), p), b)')}`,
      `  error <- sqrt(of_fit^2 + (scatter * noise)^2 / ${reading.readings})`,
      `  report("${xId}", x, error / abs(at(steepness, row_at(x), b)))`,
      '}',
    ],
    '',
    'mse <- chi_square / sum(spread(b)^-2)',
  ];
}
