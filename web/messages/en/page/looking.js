// The Explore view, box plots, and the charts of what residuals depend on.
export default {
  'bars.bin': '{low} to {high}',
  'bars.count': '{count, number}',
  'bars.histogram':
    'A histogram of {name}. The fullest bin, {bin}, has {count, plural, one {# row} other {# rows}}.',
  'bars.rows': 'Rows',
  'patterns.against': 'Residuals against {name}',
  'patterns.against.hint': 'A bend means that the model needs a power or a transform of {name}.',
  'patterns.histogram': 'Histogram of the residuals',
  'patterns.histogram.hint': 'Look for one even hump around 0. A long tail means skew or outliers.',
  'patterns.levels.hint': 'Look for a like spread around 0 at each level.',
  'patterns.order': 'Residuals in row order',
  'patterns.order.hint':
    'If the rows are in the order of measuring, a drift or long runs on one side mean that they are not independent.',
  'patterns.predictor': 'Draw against',
  'patterns.row': 'Row',
};
