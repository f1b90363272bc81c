export default {
  'bad-option.bounds-empty':
    'The bounds of {name} leave it no value: the lower one, {lower}, is above the upper one, {upper}.',
  'bad-option.bounds-fixed': '{name} is fixed at {value}, which is outside its bounds.',
  'bad-option.name-taken': '“{name}” is already the name of a coefficient. Choose another.',
  'bad-weights.expression': 'The uncertainty {text} cannot be worked out. {cause}',
  'bad-weights.sigma-form':
    '{option} must be the name of a column, an expression, a number, or an array of {count} numbers.',
  'bad-weights.sigma-x': 'The uncertainty of x in row {row} is {value}. It cannot be below 0.',
  'bad-weights.x-alone': 'An uncertainty in x needs one in y beside it.',
  'bad-weights.x-alone:advice': 'Give sigma too.',
  'bad-weights.x-here': 'Only a single fit can allow for uncertainties in x.',
  'bad-weights.x-here:advice': 'Leave sigmaX out here, or use fit or fitCurve.',
  'bad-weights.x-penalty': 'A fit with a penalty cannot allow for uncertainties in x.',
  'bad-weights.x-predictors':
    'Uncertainties in x need a model with one numeric predictor, but this one has {count, plural, =0 {none} other {#}}.',
  'bad-weights.x-slope':
    'The curve is infinitely steep at some row, so the uncertainty of x there cannot be carried to y. Leave that row out, or give its x the uncertainty 0.',
  'expected.bounds': "an object by name, such as '{' k: [0, null] '}'",
  'expected.definitions': "an object of expressions, such as '{' tau: ''1 / k'' '}'",
  'expected.pair': 'the lower and the upper bound, such as [0, null]',
  'in-group': 'Where {column} is “{level}”: {cause}',
  'limit.groups':
    '{column} has too many values. A curve with {count, plural, one {# parameter} other {# parameters}} can be fitted to at most {most, plural, one {# group} other {# groups}} at once.',
  'no-rows.groups': 'No row has a value in {column} and in all the columns of the formula.',
  'limit.x-terms': 'A fit with uncertainties in x can have at most {most, number} terms.',
  'not-applicable.in-x': 'This kind of model cannot be solved for x, or allow for errors in it.',
  'not-applicable.sigma-x': 'This does not apply to a fit with uncertainties in x.',
  'not-converged.sigma-x':
    'The fit with uncertainties in x did not converge. They may be so large that x tells the rows too little apart.',
  'not-invertible.predictors':
    'Solving for x needs exactly one numeric predictor to be left open, but {count, plural, =0 {none is} one {{names} is not numeric} other {{names} are open}}.',
  'not-invertible.predictors:advice': 'Give the values of the others as the option at.',
  'on-bound':
    '{name} ended on its {side, select, lower {lower} other {upper}} bound, {value}: the data would take it further. Its standard error does not allow for the bound.',
  'unknown-term': '“{name}” is not a coefficient of this model.',
  'unknown-term.known':
    '“{name}” is not a coefficient of this model. The names to use are {known}.',
  'unknown-term.none': '{expression} names no coefficient. The names to use are {known}.',
  'sigma-column':
    'The cells of {column} have uncertainties after ±. Those are in the column {name}.',
  'summary.chi-square':
    'χ² {value} on {df, plural, one {# degree} other {# degrees}} of freedom, p {p}. The uncertainties are believed, so the errors are not scaled.',
};
