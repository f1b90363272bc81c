const ORIGIN =
  '{far, select, true { If the curve needs it to start near 0, write ({column} - {origin}).} other {}}';

export default {
  'another-minimum.alias':
    'A wave with {parameters} fits about as well. It is an alias: these rows cannot tell the two apart, but rows in the gaps between them would.',
  'another-minimum.alias:advice': 'Give it as the start to fit that one.',
  'another-minimum.curve':
    'A different curve, with {parameters}, fits about as well. The standard errors do not allow for that.',
  'another-minimum.curve:advice': 'Give those as the start to fit that one.',
  'another-minimum.spike':
    'A curve that shrinks onto a row or two has smaller errors than this one, but no definite parameters. Look for an outlier.',
  'curve.parameter': '{name} = {value}',
  'indistinguishable-parameters.one': `The data cannot determine {parameters}: changing it does not move the curve. Put a number in its place, or choose a simpler curve.${ORIGIN}`,
  'indistinguishable-parameters.several': `The data cannot tell {parameters} apart: a change in one is undone by the rest. Put a number in the place of one, or choose a simpler curve.${ORIGIN}`,
  'not-converged.moving': `The fit did not converge: its parameters were still moving at the last step. The curve may not suit the data; try other starting values or a simpler curve.${ORIGIN}`,
  'not-converged.stalled': `The fit did not converge: it reached a place where no small step improves it. The curve may not suit the data; try other starting values or a simpler curve.${ORIGIN}`,
  'not-finite.curve': `The curve has no value in some row, for every start that was tried. Look for a logarithm or a power of a number that is not positive, or a division by 0.${ORIGIN}`,
  'start-replaced.bettered':
    'The starting values led to a curve that fits clearly worse, so this one was taken. To hold a parameter at a value, fix it.',
  'start-replaced.failed': 'The starting values led to no fit, so others were searched for.',
  'too-few-rows.curve':
    'A curve with {parameters, number} parameters needs at least {parameters, number} rows, but there {rows, plural, one {is only #} other {are only #}}.',
};
