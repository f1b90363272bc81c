// Models of yes or no, and of counts.
export default {
  'class.condition': '{holds, select, true {{condition}} other {not {condition}}}',
  'class.level': '{text} = {level}',

  'plane.boundary': 'Decision boundary',
  'plane.summary':
    '{y} against {x}, {count, plural, one {# point} other {# points}} in two classes: {no} and {yes}. {course, select, drawn {The decision boundary between them is drawn.} beyond {The decision boundary lies outside the chart.} other {There is no fit.}}',
};
