// A straight line in its own terms, and the invitation to move it.
export default {
  'line.title': 'Line',
  'line.of': 'Line of {y} against {x}',
  'line.slope': 'Slope',
  'line.intercept': 'Intercept',
  'line.r': 'Correlation r',
  'line.meaning.slope': 'How much {y} rises when {x} rises by 1.',
  'line.meaning.intercept': 'The line’s {y} where {x} is 0.',
  'line.meaning.r':
    'How closely the points follow a line: 0 is not at all, and 1 or −1 is exactly.',
  'line.drag':
    '{touch, select, true {Tap a point, then drag it.} other {Drag a point, and the fit follows.}}',
};
