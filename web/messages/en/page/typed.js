// The formula box.
export default {
  'typed.curve':
    '{rewritten, select, true {Read as the curve {formula}} other {Read as a curve}}, with the {count, plural, one {parameter} other {parameters}} {parameters}.',
  'typed.draw': 'Draw it without fitting',
  'typed.linear': 'Read as the linear model {formula}.',
  'typed.names': 'Columns',
  'typed.offered':
    '{count, plural, one {# column matches} other {# columns match}}. Choose with the arrow keys and Enter.',
  'typed.score': 'It has nothing to fit. Its MSE is {mse}, against {best} for the fit.',
  'typed.series': 'Typed curve',
  'typed.skipped':
    '{count, plural, one {# row, where it has no value, is} other {# rows, where it has no value, are}} left out of both.',
  'typed.trial': 'Typed curve: {trial}',
  'typed.unsuited': 'It is not drawn, because the model has another response or lacks its columns.',
};
