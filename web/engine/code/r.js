// The fit in R, with no package: lm, nls, or a penalty's few lines of algebra.
import { DIFFERS, opening } from './plan.js';
import { arithmetic, bracketed, joinPieces, quoted } from './syntax.js';

/** @import { Expression } from '../../core/base/types.js' */
/** @import { Plan } from './plan.js' */

/** @param {unknown[]} items */
const vector = (items) => `c(${items.join(', ')})`;

/** @param {Plan} plan */
function read({ fileName, reading, columns, named, left }) {
  const { encoding, marked, delimiter, decimal, skip, rows, missing, forms } = reading;
  const names = vector(columns.map(({ id }) => `"${id}"`));
  // R takes no quotes off a column that it is told is numeric.
  const types = columns.flatMap(({ id, position, levels }, j) => {
    const type = levels || forms[j]?.dateFormat ? 'character' : !forms[j]?.quoted && 'numeric';
    return type ? [`${named ? id : `V${position + 1}`} = "${type}"`] : [];
  });
  const skipped = skip - Number(named);
  return [
    bracketed('data <- read.csv(', [
      quoted(fileName),
      `fileEncoding = "${marked ? (encoding === 'utf-8' ? 'UTF-8-BOM' : 'UTF-16') : encoding.toUpperCase()}"`,
      delimiter !== ',' && `sep = ${quoted(delimiter.replace(' ', ''))}`,
      decimal !== '.' && 'dec = ","',
      skipped > 0 && `skip = ${skipped}`,
      rows && `nrows = ${rows}`,
      named ? 'check.names = FALSE' : 'header = FALSE',
      types.length && `colClasses = ${vector(types)}`,
      `na.strings = ${missing.length ? vector(missing.map(quoted)) : 'character()'}`,
    ]),
    named
      ? `data <- data[${names}]`
      : `data <- setNames(data[${vector(columns.map(({ position }) => position + 1))}], ${names})`,
    left.length && `data <- data[-${vector(left)}, , drop = FALSE]  # excluded or held out`,
    missing.length && 'data <- na.omit(data)',
    ...columns.map(({ id, levels }, j) => {
      const { dateFormat, quoted: inQuotes } = forms[j] ?? {};
      if (levels)
        return bracketed(
          `data$${id} <- factor(data$${id}, c(`,
          [...levels.values()].map(quoted),
          '))',
        );
      if (dateFormat)
        return `data$${id} <- as.numeric(as.POSIXct(data$${id}, "UTC", format = "${dateFormat}")) / 86400`;
      return inQuotes && `data$${id} <- as.numeric(data$${id})`;
    }),
  ];
}

/**
 * @param {Plan} plan
 * @param {boolean} spelledOut each level is a term of its own, in place of R's coding
 */
function termsOf(plan, spelledOut) {
  /** @type {(factor: Expression) => string} */
  const written = (factor) => {
    if (factor.kind === 'level' && !spelledOut) {
      const text = arithmetic(factor.of, plan, false);
      return plan.columns.some(({ id, levels }) => levels && id === text)
        ? text
        : `factor(${text})`;
    }
    const text = arithmetic(factor, plan, false);
    return /column|call|level/.test(factor.kind) ? text : `I(${text})`;
  };
  return [...new Set(plan.terms.map(({ factors }) => factors.map(written).join(':')))];
}

/**
 * @param {Plan} plan
 * @param {string} y
 */
function penalised(plan, y) {
  const { ridge, lasso, intercept, sigma } = plan;
  return [
    `X <- model.matrix(~ 0 + ${termsOf(plan, true).join(' + ')}, data)`,
    `y <- with(data, ${y})`,
    `w <- ${sigma ? 'weights / sum(weights)' : '1 / length(y)'}`,
    '# The penalty is added to the MSE, and is on the standardised columns.',
    'centre <- colSums(w * X)',
    'spread <- sqrt(colSums(w * sweep(X, 2, centre)^2))',
    'spread[spread == 0] <- 1',
    `Z <- scale(X, ${intercept ? 'centre' : 'FALSE'}, spread)`,
    `A <- crossprod(Z, w * Z) + diag(${ridge}, ncol(Z))`,
    'r <- drop(crossprod(Z, w * y))',
    ...(lasso
      ? [
          'b <- 0 * r',
          'for (round in 1:1e6) {  # coordinate descent',
          '  before <- b',
          '  for (j in which(diag(A) > 0)) {',
          '    z <- r[j] - sum(A[j, -j] * b[-j])',
          `    b[j] <- sign(z) * max(abs(z) - ${lasso} / 2, 0) / A[j, j]`,
          '  }',
          '  if (all(abs(b - before) <= 1e-14 * max(abs(b)))) break',
          '}',
        ]
      : ['b <- solve(A, r)']),
    'b <- b / spread',
    intercept && 'b <- c("(Intercept)" = sum(w * y) - sum(centre * b), b)',
    'print(b, digits = 12)',
    '',
    `mse <- sum(w * (y - ${intercept ? 'cbind(1, X)' : 'X'} %*% b)^2)`,
  ];
}

/**
 * @param {Plan} plan
 * @param {string} y
 */
function leastSquares(plan, y) {
  const { curve, parameters, intercept, irregular, sigma, terms } = plan;
  const weighted = sigma && 'weights = weights';
  const right = joinPieces([!intercept && '0', termsOf(plan, irregular)], ' + ') || '1';
  return [
    curve && '# nls needs a start, so it is given the answer of Leastwise.',
    curve
      ? bracketed('model <- nls(', [
          `${y} ~ ${arithmetic(curve, plan, false)}`,
          'data',
          `start = ${vector(parameters.map(({ id, value }) => `${id} = ${value ?? 0}`))}`,
          weighted,
          'control = list(warnOnly = TRUE)',
        ])
      : // With its own tolerance, lm drops high powers that the data still tell apart.
        bracketed('model <- lm(', [
          `${y} ~ ${right}`,
          'data',
          weighted,
          terms.some(({ product }) => /power|product/.test(product.kind)) && 'tol = 1e-14',
        ]),
    'print(summary(model))',
    '',
    `mse <- ${sigma ? 'weighted.mean(residuals(model)^2, weights)' : 'mean(residuals(model)^2)'}`,
  ];
}

/** @param {Plan} plan */
export function r(plan) {
  const { sigma, mse, tolerance, ridge, lasso } = plan;
  return joinPieces([
    opening(plan),
    read(plan),
    '',
    sigma && `weights <- 1 / data$${sigma.id}^2`,
    (ridge || lasso ? penalised : leastSquares)(plan, arithmetic(plan.response, plan, false)),
    'cat("MSE", format(mse, digits = 15), "\\n")',
    `if (!isTRUE(abs(mse - ${mse}) < ${tolerance})) writeLines(${DIFFERS})`,
    '',
  ]);
}
