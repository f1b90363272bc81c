// What the views share.
export default {
  'figures.data': 'Data',
  'figures.days': '{days} days',
  'figures.loss.mse': '{days, select, true {MSE in days²} other {MSE}}',
  'figures.more': '… and {count, number} more',
  'figures.redundant': 'redundant',
  'figures.try-again': 'Try again',
};
