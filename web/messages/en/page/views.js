// What the views share.
export default {
  'view.days': '{days} days',
  'view.loss.mse': '{days, select, true {MSE in days²} other {MSE}}',
  'view.more': '… and {count, number} more',
  'view.redundant': 'redundant',
};
