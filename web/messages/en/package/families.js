const EXAMPLE = 'For example: {example}';
const PENALISE = "Or add a small penalty, such as '{' ridge: 0.01 '}'.";

export default {
  'bad-response.count': '{response} is {value} in row {row}, but a count cannot be negative.',
  'bad-response.levels':
    '“{response}” has {count} levels, and logistic regression tells only two apart. Predict one level against the rest.',
  'bad-response.levels:advice': EXAMPLE,
  'bad-response.one-level': '“{level}” against the rest',
  'bad-response.share':
    '{response} is {value} in row {row}. Logistic regression needs 0 or 1, two levels, a comparison, or a share between 0 and 1. If it takes just two values, write C({response}).',
  'bad-response.share:advice':
    'For successes out of trials, write I(successes / trials) ~ …, with the trials as weights.',
  'bad-response.unnamed': 'The response has more than two levels.',
  'bad-weights.family':
    'Uncertainties do not apply to yes or no, or to counts: their variance follows from their mean.',
  'expected.probability': 'a number from 0 to 1',
  'formula-syntax.offset':
    '{text} can only be added to the other terms, and takes one expression, as in + offset(log(exposure)).',
  'not-applicable.classes': 'This model does not predict yes or no, so it has no classes to count.',
  'not-applicable.classes:advice': "Fit it with family: 'binomial'.",
  'not-converged.likelihood':
    'The fit does not settle: some rows have probabilities or means too extreme to compute with. Look for a far outlier or an offset that lacks its log(), or add a small penalty.',
  'not-numeric.levels':
    '“{response}” holds text of {count} levels. Predict a column of numbers or of two levels, or one of these levels against the rest.',
  'not-numeric.levels:advice': EXAMPLE,
  'not-numeric.many-levels':
    '“{response}” has a great many levels. Predict a column of numbers, or one of two levels.',
  'not-whole.counts':
    '{response} is not a whole number in every row, so there is no AIC. For a rate, fit the count and add offset(log(exposure)).',
  'not-whole.shares':
    '{response} holds shares, and each is taken for one trial, so the standard errors are probably too large.',
  'not-whole.shares:advice': 'Give the number of trials as weights.',
  overdispersed:
    '{response} varies {factor, number, ::@@@} times as much as this model allows. The standard errors are too small by a factor of about {root, number, ::@@}, and the p-values too small with them.',
  'overdispersed:advice': "inference('{' robust: true '}') allows for it.",
  'separation.constant':
    '{response} has the same outcome in every row that is fitted, so there is nothing to tell apart and no finite fit.',
  'separation.partial':
    'The data is partly separated: {culprits} {culpritCount, plural, one {predicts} other {predict}} {response} without fail in {count, plural, one {# row} other {# rows}}. Larger coefficients always fit better, so there is no best fit. Leave out or merge what is to blame.',
  'separation.partial:advice': PENALISE,
  'separation.unnamed': 'The data is separated, so there is no best fit.',
  'separation.use-ridge': 'Add a small penalty (ridge {ridge})',
  'separation.whole':
    'The data is separated: {culprits} {culpritCount, plural, one {predicts} other {predict}} {response} without fail in every row. A steeper curve always fits better, so there is no best fit. Use more rows or fewer terms.',
  'separation.whole:advice': PENALISE,
  'separation.zeros':
    'The data is separated: {culprits} {culpritCount, plural, one {picks} other {pick}} out {count, plural, one {# row} other {# rows}} in which {response} is always 0. A lower mean there always fits better, so there is no best fit. Leave out or merge what is to blame.',
  'separation.zeros:advice': PENALISE,
  'summary.aic':
    'AIC {aic}, with {degrees, plural, one {# residual degree} other {# residual degrees}} of freedom',
  'summary.classes':
    '{n, plural, one {# row} other {# rows}}: accuracy {accuracy} (the commoner class alone: {baseline}), AUC {auc}',
  'summary.deviance': 'Deviance {deviance}, null deviance {nullDeviance}, mean loss {loss}',
  'summary.family.binomial':
    'Logistic regression: the terms add up to the log-odds {named, select, true {that {response} is “{level}”} other {of {response}}}.',
  'summary.family.poisson':
    'Poisson regression: the terms add up to the logarithm of the mean of {response}.',
};
