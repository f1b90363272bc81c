export default {
  'bad-option.folds': '{folds} folds need as many rows, but the data has {rows}.',
  'bad-option.no-penalty': 'A curve takes no ridge or lasso penalty.',
  'bad-option.no-start': 'Only a curve takes starting values, fixed parameters or bounds.',
  'bad-weights.different':
    'The candidates have different weights, so their errors cannot be compared.',
  'bad-weights.different:advice': 'Give weights once, beside folds and seed.',
  'different-responses':
    'One candidate predicts {one} and another {other}, so their errors cannot be compared. Give them all the same response.',
  'different-responses.families':
    'The candidates are of different families, so their losses cannot be compared.',
  'bad-option.no-family': 'A curve is fitted by least squares, so it takes no other family.',
  'expected.classes': 'the name of a category or of a column of 0 and 1, or a comparison',
  'expected.candidates': 'an array of one or more formulas',
  'formula-syntax.new-column': 'Name the new column, as in y ~ 2 + sin(x).',
  'in-fold': 'With fold {fold} held out: {cause}',
  'no-rows.folds': 'Cross-validation needs at least 2 complete rows.',
  'no-rows.scored': 'No row can be scored: each has a level that no other fold has.',
  'no-rows.split': 'A split needs at least 2 rows.',
  'read-as-curve': 'The formula was read as a curve, with the parameters {parameters}.',
  'redundant-term.folds':
    'Some training sets cannot determine every term, so a smaller model was scored there. Use more folds or fewer terms.',
  'rows-changed.while-read': 'The data changed while it was being read.',
  'unseen-level.unscored':
    '{count, plural, one {# row} other {# rows}} could not be scored: no training row has the same level.',
};
