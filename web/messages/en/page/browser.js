export default {
  'browser.too-old':
    'This browser is too old for Leastwise, which needs Safari 16.4, Chrome 111, Firefox 115 or later.',
};
