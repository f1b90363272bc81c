export default {
  'bad-weights.expression': 'The uncertainty {text} cannot be worked out. {cause}',
  'bad-weights.sigma-form':
    '{option} must be the name of a column, an expression, a number, or an array of {count} numbers.',
  'summary.chi-square':
    'χ² {value} on {df, plural, one {# degree} other {# degrees}} of freedom, p {p}. The uncertainties are believed, so the errors are not scaled.',
};
