export default {
  'diverged.limit':
    'Diverged after {steps, plural, one {# step} other {# steps}}: {rate} is above {limit}, the largest stable rate for this data. Lower it, or scale the features.',
  'diverged.rate':
    'Diverged after {steps, plural, one {# step} other {# steps}}: {rate} is too large a rate here. Lower it, or scale the features.',
  'bad-option.half-loss': 'halfLoss is for least squares. A log-likelihood is not halved.',
  'limit.descent-values':
    'A descent on a likelihood keeps its rows, and takes at most {most, number} values (rows times terms). Use fewer rows.',
  'not-converged.bouncing':
    'The descent cannot settle: {rate} is above {limit}, the largest stable rate at the minimum. Lower it, or scale the features.',
  'separation.descent':
    'The data are separated by {terms}, so the loss has no minimum and the weights grow without end. These are the weights after {steps, plural, one {# step} other {# steps}}. A ridge penalty gives the loss a minimum.',
  'not-applicable.no-slope': 'Every term is 0 in every row, so there is no slope to descend.',
  'not-converged.descent':
    'After {steps, plural, one {# step} other {# steps}} the descent has not reached the minimum, so this is not yet the best fit.',
  'overflow.descent-columns': 'The columns are too large to descend on as they are. Use a scaling.',
  'overflow.descent-start':
    'The loss at this start is too large to be a number. Start nearer to 0.',
};
