// A fit for a lab report: uncertainties, χ², derived values, and the figure.
const DEGREES = '{df, plural, one {# degree} other {# degrees}} of freedom';

export default {
  'attribute.fixed': 'parameters such as c=0 k=0.5',

  'uncertainty.amount.constant': 'Every {name} is ±',
  'uncertainty.amount.percent': 'Percent of {name}',
  'uncertainty.expression-of': 'σ of {name} =',
  'uncertainty.no-column': 'Uncertainties belong to a response that is one column of numbers.',
  'uncertainty.of': 'Uncertainty in {name}',
  'uncertainty.title': 'Uncertainties',
  'uncertainty.way.column': 'the column {name}',
  'uncertainty.way.constant': 'a constant',
  'uncertainty.way.counts': '√N, for counts',
  'uncertainty.way.expression': 'an expression',
  'uncertainty.way.none': 'none',
  'uncertainty.way.percent': 'a percentage',
  'uncertainty.x-chip': 'σ of x: {sigmaX}',
  'uncertainty.y-first': 'Once this is set, {name} can have an uncertainty too.',
  'uncertainty.zero-counts': 'A count of 0 is given an uncertainty of 1.',

  'chi.agrees': 'The points scatter about the fit as much as their error bars say they should.',
  'chi.believed': 'The parameters’ errors follow from your uncertainties alone.',
  'chi.large':
    'The points miss the fit by more than their error bars allow. Either the model is wrong, or the uncertainties are too small.',
  'chi.numbers': `χ² = {value} on ${DEGREES}, p\u00a0{sign}\u00a0{p}; reduced χ²\u00a0=\u00a0{reduced}`,
  'chi.robust': 'The parameters’ errors come from the scatter of each point (HC3).',
  'chi.scale': 'Scale the errors by the scatter',
  'chi.scaled':
    'The parameters’ errors are multiplied by {factor}, the square root of the reduced χ².',
  'chi.small':
    'The points lie closer to the fit than their error bars would lead you to expect. The uncertainties are probably too large.',

  'constraint.bounds': 'Bounds{count, plural, =0 {} other { (#)}}',
  'constraint.greatest': 'Greatest {name}',
  'constraint.least': 'Least {name}',
  'constraint.offer': 'Lock or bound the parameters',
  'constraint.lock': 'Lock {name}',

  'read-back.borrowed': 'One reading is given the σ of the nearest point, {sigma}.',
  'read-back.held': 'With {inputs}.',
  'read-back.interval': '95% interval: {ends}',
  'read-back.none':
    'The fit never gives that reading for {name} from {min} to {max}, the range of the data. Beyond that range it has not been tested, so no answer is given.',
  'read-back.reading': 'Reading of {name}',
  'read-back.readings': 'Readings',
  'read-back.series': 'From the reading',
  'read-back.several': 'The fit gives that reading at {count, number} values of {name}.',
  'read-back.sigma': 'σ of one reading',
  'read-back.title': 'Find {name} from a reading',
  'read-back.usual': 'as the data’s',

  'correlated.notice':
    'The errors of some parameters are strongly correlated: {pairs}. To combine them use Work out, which allows for that.',
  'correlated.pair': '{one} with {other} ({r})',

  'work-out.alias': '{name} (for {term})',
  'work-out.failed': '{name}: {reason}',
  'work-out.help':
    'One value to a line, from {names}, or from earlier lines. A unit may follow in square brackets.',
  'work-out.lines': 'Values to work out',
  'work-out.taken': 'That name already has a value. Choose another.',
  'work-out.title': 'Work out',

  'figure.automatic': 'auto',
  'figure.bad-limits':
    'An axis must run from a lower number to a higher one, and above 0 if it is logarithmic. Those limits are not used.',
  'figure.button': 'Figure',
  'figure.chi-square': 'χ²/dof = {value}/{df, number}, p {sign} {p}',
  'figure.copied': 'Copied. Paste it into your report.',
  'figure.copy': 'Copy figure',
  'figure.copy-by-hand': 'This page may not use the clipboard. Copy the text from the box.',
  'figure.copy-latex': 'Copy as LaTeX',
  'figure.copy-table': 'Copy results',
  'figure.errors.robust': 'Errors allow for unequal scatter (HC3)',
  'figure.errors.scaled': 'Errors scaled by the scatter',
  'figure.field.title': 'Title',
  'figure.field.xLabel': 'Label of x',
  'figure.field.xMax': 'x to',
  'figure.field.xMin': 'x from',
  'figure.field.yLabel': 'Label of y',
  'figure.field.yMax': 'y to',
  'figure.field.yMin': 'y from',
  'figure.fixed': '{amount} (fixed)',
  'figure.held': 'Drawn at {inputs}',
  'figure.not-copied': 'This page may not use the clipboard. Save the figure instead.',
  'figure.part.band': 'Confidence band',
  'figure.part.box': 'Box of results',
  'figure.part.residuals': 'Strip of residuals',
  'figure.png': 'Save PNG',
  'figure.read-back': '{y} = {reading} at {x} = {found}',
  'figure.residual': 'Residual{hasUnit, select, true { ({unit})} other {}}',
  'figure.sampled': 'A sample of {points, number} points is drawn',
  'figure.scatter': 'n = {count, number}{scored, select, true {, R² = {r2}} other {}}',
  'figure.svg': 'Save SVG',
  'figure.title': '{y} against {x}',

  'table-of.error': 'Uncertainty',
  'table-of.fixed': 'fixed',
  'table-of.quantity': 'Quantity',
  'table-of.unit': 'Unit',
  'table-of.value': 'Value',
};
