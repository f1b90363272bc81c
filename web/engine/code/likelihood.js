// Logistic and Poisson regression in Python and R.
import { arithmetic } from './arithmetic.js';
import { comment } from './script.js';
import { bracketed, listed } from './syntax.js';

/** @import { Plan } from './plan.js' */

/** By link, what differs between the families. `eta` is the sum of the terms. */
const PYTHON = {
  logit: {
    imports: [],
    start: '4 * y - 2',
    mean: '(1 + np.tanh(eta / 2)) / 2',
    variance: 'fitted * (1 - fitted)',
    loss: 'np.logaddexp(0, eta) - y * eta',
    estimator: 'LogisticRegression',
    strength: (/** @type {number} */ ridge) =>
      ridge ? `C=1 / (2 * ${ridge} * len(y))` : 'C=np.inf',
  },
  log: {
    imports: ['from scipy.special import gammaln'],
    start: 'np.log(y + 0.5)',
    mean: 'np.exp(eta)',
    variance: 'fitted',
    loss: 'fitted - y * eta + gammaln(y + 1)',
    estimator: 'PoissonRegressor',
    strength: (/** @type {number} */ ridge) => (ridge ? `alpha=2 * ${ridge}` : 'alpha=0'),
  },
};

const R = {
  logit: { start: '4 * y - 2', loss: 'log1p(exp(-abs(eta))) + pmax(eta, 0) - y * eta' },
  log: { start: 'log(y + 0.5)', loss: 'fitted - y * eta + lgamma(y + 1)' },
};

/** @param {Plan} plan */
const linkOf = ({ link }) => /** @type {keyof typeof PYTHON} */ (link);

/** @param {Plan} plan */
function withScikitLearn(plan) {
  const { ridge, intercept } = plan;
  const { estimator, strength, mean } = PYTHON[linkOf(plan)];
  return {
    imports: [`from sklearn.linear_model import ${estimator}`],
    lines: [
      ridge && comment('code.penalty-on-loss', { estimator }),
      bracketed(`model = ${estimator}(`, [
        strength(ridge),
        'solver="newton-cholesky"',
        'tol=1e-12',
        !intercept && 'fit_intercept=False',
      ]),
      'model.fit(Z, y)',
      'b, constant = np.ravel(model.coef_), np.ravel(model.intercept_)[0]',
      'eta = constant + Z @ b',
      `fitted = ${mean}`,
    ],
  };
}

/** @param {Plan} plan */
function withNumPy(plan) {
  const { ridge, lasso, intercept, offset } = plan;
  const { start, mean, variance } = PYTHON[linkOf(plan)];
  return {
    imports: [],
    lines: [
      `offset = ${offset ? `np.asarray(${arithmetic(offset, plan, true)}, float)` : 0}`,
      comment('code.reweighted'),
      `eta, b = ${start}, np.zeros(Z.shape[1])`,
      'for step in range(100):',
      `    fitted = ${mean}`,
      `    v = ${variance}`,
      '    vz = v * (eta - offset) + y - fitted',
      `    C = ${intercept ? 'Z - v @ Z / v.sum()' : 'Z'}`,
      `    A = C.T @ (v[:, None] * C) / len(y) + 2 * ${ridge} * np.eye(len(b))`,
      '    r = C.T @ vz / len(y)',
      lasso
        ? [
            comment('code.coordinate-descent', {}, '    # '),
            '    for sweep in range(10**5):',
            '        before = b.copy()',
            '        for j in np.flatnonzero(np.diag(A)):',
            '            z = r[j] - A[j] @ b + A[j, j] * b[j]',
            `            b[j] = np.sign(z) * max(abs(z) - ${lasso}, 0) / A[j, j]`,
            '        if np.allclose(b, before, 1e-13, 1e-14): break',
          ]
        : '    b = np.linalg.solve(A, r)',
      `    constant = ${intercept ? '(vz.sum() - v @ Z @ b) / v.sum()' : 0}`,
      '    eta, last = constant + Z @ b + offset, eta',
      '    if np.allclose(eta, last, 1e-10, 1e-10): break',
      `fitted = ${mean}`,
    ],
  };
}

/**
 * scikit-learn has no offset, no shares and no lasso for counts, and needs a term.
 * @param {Plan} plan
 * @param {unknown[]} design the lines that make X
 */
export function likelihoodInPython(plan, design) {
  const { terms, intercept, lasso, offset, hasShares } = plan;
  const byHand = lasso || offset || hasShares || terms.length === 0;
  const { imports, lines } = (byHand ? withNumPy : withScikitLearn)(plan);
  const family = PYTHON[linkOf(plan)];
  return {
    imports: [family.imports, imports],
    lines: [
      'y = np.asarray(y, float)',
      design,
      `centre = ${intercept ? 'X.to_numpy().mean(axis=0)' : 0}`,
      'scale = X.std(ddof=0).replace(0, 1).to_numpy()',
      'Z = (X.to_numpy() - centre) / scale',
      lines,
      `print("Mean loss", np.mean(${family.loss}))`,
      'result = dict(zip(X, b / scale))',
      intercept && 'result = {"(Intercept)": constant - centre @ (b / scale), **result}',
      'for name, value in result.items():',
    ],
  };
}

/**
 * @param {Plan} plan
 * @param {string} y
 * @param {string[]} terms
 */
function penalisedInR(plan, y, terms) {
  const { ridge, lasso, intercept, offset, family } = plan;
  const { start, loss } = R[linkOf(plan)];
  return [
    `X <- model.matrix(~ 0 + ${terms.join(' + ')}, data)`,
    `y <- with(data, ${y})`,
    `offset <- ${offset ? `with(data, ${arithmetic(offset, plan, false)})` : 0}`,
    `family <- ${family}()`,
    comment('code.penalty-standardised'),
    'spread <- sqrt(colMeans(scale(X, scale = FALSE)^2))',
    'spread[spread == 0] <- 1',
    'Z <- scale(X, FALSE, spread)',
    comment('code.reweighted'),
    `eta <- ${start}`,
    'b <- 0 * spread',
    'for (step in 1:100) {',
    '  v <- family$mu.eta(eta)',
    '  vz <- v * (eta - offset) + y - family$linkinv(eta)',
    `  C <- ${intercept ? 'sweep(Z, 2, colSums(v * Z) / sum(v))' : 'Z'}`,
    `  A <- crossprod(C, v * C) / length(y) + diag(2 * ${ridge}, ncol(C))`,
    '  r <- drop(crossprod(C, vz)) / length(y)',
    lasso
      ? [
          comment('code.coordinate-descent', {}, '  # '),
          '  for (round in 1:1e5) {',
          '    before <- b',
          '    for (j in which(diag(A) > 0)) {',
          '      z <- r[j] - sum(A[j, -j] * b[-j])',
          `      b[j] <- sign(z) * max(abs(z) - ${lasso}, 0) / A[j, j]`,
          '    }',
          '    if (all(abs(b - before) <= 1e-13 * max(abs(b)))) break',
          '  }',
        ]
      : '  b <- solve(A, r)',
    `  constant <- ${intercept ? 'sum(vz - v * Z %*% b) / sum(v)' : 0}`,
    '  last <- eta',
    '  eta <- drop(constant + Z %*% b) + offset',
    '  if (all(abs(eta - last) <= 1e-10 * (1 + abs(eta)))) break',
    '}',
    `b <- ${intercept ? 'c("(Intercept)" = constant, b / spread)' : 'b / spread'}`,
    'print(b, digits = 12)',
    '',
    'fitted <- family$linkinv(eta)',
    `cat("Mean loss", format(mean(${loss}), digits = 15), "\\n")`,
    'mse <- mean((y - fitted)^2)',
  ];
}

/**
 * @param {Plan} plan
 * @param {string} response
 * @param {{ terms: string[], robustErrors: unknown[] }} parts
 */
export function likelihoodInR(plan, response, { terms, robustErrors }) {
  const { ridge, lasso, intercept, offset, family } = plan;
  const y = plan.response.kind === 'column' ? response : `as.numeric(${response})`;
  if (ridge || lasso) return penalisedInR(plan, y, terms);
  const added = offset && `offset(${arithmetic(offset, plan, false)})`;
  return [
    bracketed('model <- glm(', [
      `${y} ~ ${listed([!intercept && '0', terms, added], ' + ') || '1'}`,
      family,
      'data',
      'control = list(epsilon = 1e-12, maxit = 100)',
    ]),
    plan.robust ? robustErrors : 'print(summary(model))',
    '',
    'mse <- mean(residuals(model, "response")^2)',
  ];
}
