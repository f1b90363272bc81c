export default {
  'bad-model.edited':
    'This saved model was edited: its terms or coefficients are not those it predicts with.',
  'bad-model.format': 'This is not a model saved by Leastwise.',
  'bad-model.formula': 'This saved model is damaged. {cause}',
  'bad-model.json': 'This is not a saved model: it is not valid JSON.',
  'bad-model.kind': 'There is no such kind of model.',
  'bad-model.newer': 'This model was saved by a newer Leastwise. Update Leastwise to open it.',
  'bad-model.numbers': 'This saved model is damaged: its numbers do not belong to its formula.',
  'bad-model.parts': 'This saved model is damaged: a part of it is missing or of the wrong kind.',
  'bad-option.start':
    '{option} has a value for “{name}”, which is not a parameter. The parameters are {parameters}; a column, pi or e is not one.',
  'bad-weights.carried':
    'The uncertainty of {response} in row {row} comes to {value}, which gives that row no usable weight. Leave the row out, or use other units.',
  'bad-weights.column': '“{name}” cannot weight the rows: it is not a column of numbers.',
  'bad-weights.form':
    'weights must be the name of a column of numbers, or an array of {count} numbers.',
  'bad-weights.sigma': 'The uncertainty in row {row} is {value}. It must be above 0.',
  'bad-weights.weight':
    'The weight in row {row} is {value}. Weights must be finite, and not negative.',
  'constant-response': '{response} is the same in every row, so R² is not defined.',
  'expected.start': "an object by name, such as '{' k: 0.1 '}'",
  'ill-conditioned.coefficient':
    'A coefficient is the small difference of far larger numbers, so it may have few correct digits. The predictions are not affected.',
  'ill-conditioned':
    'Some terms so nearly repeat others that the coefficients and their errors may have few correct digits. Use fewer terms, or subtract a typical value from a column that is far from 0.',
  'not-applicable.no-errors': 'This model has no standard errors.',
  'not-applicable.normal-equations': 'This model has no normal equations: it is not linear.',
  'not-applicable.penalised':
    'A penalty shrinks the coefficients, so standard errors and p-values do not apply. Fit without it to get them.',
  'not-applicable.saturated':
    'The model has as many coefficients as rows, so none is left to estimate its errors from. Add rows or use fewer terms.',
  'not-applicable.unconverged':
    'This descent has not converged, so standard errors and p-values do not apply.',
  'not-applicable.unconverged:advice': 'Take more steps, or use fit.',
  'not-finite.prediction': 'The prediction for row {row} is too large to be a number.',
  'not-invertible': '{response} cannot be solved for a single column.',
  'not-converged.lasso':
    'The lasso does not settle on these columns. Use a larger penalty or fewer terms.',
  'overflow.coefficient':
    'A coefficient is too large or too small to be a number. Express the columns in other units, or lower the degree.',
  'overflow.dominant-row':
    'Some rows are so much larger than the rest, in their values or their weights, that rounding hides the errors of the others. Look for a code such as 1e30 that stands for a missing value, and leave those rows out.',
  'overflow.errors':
    'The errors are too large to be squared. Divide the response by a power of ten.',
  'overflow.values': 'The values are too large to fit. Divide them by a power of ten.',
  'redundant-term.combination':
    '{term} is {combination}, so it adds nothing and has no coefficient.',
  'redundant-term.determined':
    '{term} is determined by {others}, so it adds nothing and has no coefficient.',
  'redundant-term.few-rows':
    '{term} has no coefficient: {rows, plural, one {# row can determine only # term} other {# rows can determine only # terms}}.',
  'redundant-term.few-values':
    '{term} has no coefficient: {variable} has {distinct, plural, =1 {the same value in every row} other {only # distinct values}}.',
  'redundant-term.more': 'Earlier terms also determine {terms}.',
  'redundant-term.rounding':
    '{term} has no coefficient: only rounding tells it from earlier terms.',
  'redundant-term.zero': '{term} is 0 in every row, so it adds nothing and has no coefficient.',
  'rows-changed.since-fit': 'The data has changed since this model was fitted. Fit it again.',
  'rows-dropped.either':
    '{training, select, true {{count, plural, one {# training row with a missing value in {columns} or {sigma, select, true {no uncertainty} other {no weight}} was} other {# training rows with a missing value in {columns} or {sigma, select, true {no uncertainty} other {no weight}} were}}} other {{count, plural, one {# row with a missing value in {columns} or {sigma, select, true {no uncertainty} other {no weight}} was} other {# rows with a missing value in {columns} or {sigma, select, true {no uncertainty} other {no weight}} were}}}} left out.',
  'rows-dropped.missing':
    '{training, select, true {{count, plural, one {# training row with a missing value in {columns} was} other {# training rows with a missing value in {columns} were}}} other {{count, plural, one {# row with a missing value in {columns} was} other {# rows with a missing value in {columns} were}}}} left out.',
  'rows-dropped.weight':
    '{training, select, true {{count, plural, one {# training row with {sigma, select, true {no uncertainty} other {no weight}} was} other {# training rows with {sigma, select, true {no uncertainty} other {no weight}} were}}} other {{count, plural, one {# row with {sigma, select, true {no uncertainty} other {no weight}} was} other {# rows with {sigma, select, true {no uncertainty} other {no weight}} were}}}} left out.',
  'rows-unavailable':
    'A loaded model has no rows, and this needs them. Fit the model to its data again.',
  'saturated.levels':
    '{variable} is different in every row, so the model can match any data. Its errors say nothing about new rows.',
  'saturated.terms':
    'There are as many coefficients as rows, so the model can match any data. Its errors say nothing about new rows.',
  'saved-note': '{message}',
  'sigma-as-written.columns':
    '{response} is made of several columns, so the uncertainties are taken as those of {response} itself.',
  'sigma-as-written.version-1':
    'An earlier release fitted this model, and took the uncertainties as those of {response} itself. If they belong to the column inside it, fit the model again.',
  'single-level': '{variable} is “{level}” in every row, so it tells no rows apart.',
  'summary.converged':
    'Converged after {evaluations, plural, one {# evaluation} other {# evaluations}}: {reason, select, minimum {a further step would gain nothing} other {only rounding error is left to gain}}.',
  'summary.errors': '{n, plural, one {# row} other {# rows}}: MAE {mae}, MSE {mse}, RMSE {rmse}',
  'summary.estimate': 'Estimate',
  'summary.f': 'F {value} on {df1} and {df2} degrees of freedom, p {p}',
  'summary.from': '{percent}% from',
  'summary.note': 'Note: {message}',
  'summary.parameters': 'Read as columns: {columns}. Parameters: {parameters}.',
  'summary.penalties': 'Penalties: ridge {ridge}, lasso {lasso}',
  'summary.r2': '{centred, select, true {R²} other {Uncentred R²}} {r2}, adjusted {adjusted}',
  'summary.robust-error': 'HC3 error',
  'summary.sigma':
    'Residual standard error {sigma} on {degrees, plural, one {# degree} other {# degrees}} of freedom',
  'summary.standard-error': 'Std. error',
  'summary.term': 'Term',
  'summary.to': 'to',
  'uncentred-r2':
    'Without an intercept R² is uncentred: it is measured about 0, not the mean, and cannot be compared with that of a model that has one.',
};
