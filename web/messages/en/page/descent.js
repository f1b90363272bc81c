// The Descent view.
export default {
  'descent.axis.across': 'Weight across',
  'descent.axis.intercept': 'Intercept',
  'descent.axis.up': 'Weight up',
  'descent.axis.weight':
    '{scaled, select, true {Weight of scaled {term}} other {Weight of {term}}}',
  'descent.batch': 'Batch size',
  'descent.batch.all': 'All rows',
  'descent.batch.epoch':
    '{size, plural, one {One row a step is stochastic descent. } other {}}An epoch uses every row once, and takes {steps, number} steps.',
  'descent.column.exact': 'Exact fit',
  'descent.column.gradient': 'Gradient',
  'descent.column.weight': 'Weight',
  'descent.contours.click': 'Click anywhere to start there.',
  'descent.contours.slice':
    '{bounded, select, true {Other weights at their best.} other {Other weights as at the end of the run.}}',
  'descent.contours.summary':
    'Contours of the loss over the weights of {terms}. After {steps, plural, one {# step} other {# steps}} they are at ({weights}); {bounded, select, true {the minimum is at ({minimum})} other {there is no minimum}}.',
  'descent.curve': 'Descent',
  'descent.curve.summary':
    '{y} against {x}. After {steps, plural, one {# step} other {# steps}} {exact, select, true {the curve is at most {gap} from the exact fit} other {the curve is still getting steeper}}.',
  'descent.dismiss': 'Dismiss',
  'descent.draw-again': 'Draw again',
  'descent.epoch': 'Epoch',
  'descent.equal-axes': 'Equal axes',
  'descent.failure': 'There is no descent to show. {reason}',
  'descent.gradient.binomial':
    'D has a column for each term, scaled, and n rows{batches, select, true { from the batch} other {}}. The probabilities are p = 1 / (1 + exp(−Dw)). The log-loss is the mean of −y · log p − (1 − y) · log(1 − p), and its gradient g = (1/n) · Dᵀ(p − y) points uphill.',
  'descent.gradient.poisson':
    'D has a column for each term, scaled, and n rows{batches, select, true { from the batch} other {}}. The expected counts are μ = exp(Dw). The loss is the mean of μ − y · log μ + log y!, and its gradient g = (1/n) · Dᵀ(μ − y) points uphill.',
  'descent.gradient.linear':
    'D has a column for each term, scaled, and n rows{batches, select, true { from the batch} other {}}. The loss is ‖Dw − y‖² / {half, select, true {2n} other {n}}, and its gradient g = ({half, select, true {1} other {2}}/n) · Dᵀ(Dw − y) points uphill.',
  'descent.half-loss': 'Halve the MSE, as many courses do',
  'descent.heading': '{state}:',
  'descent.heading.after': '{state} after {steps, plural, one {# step} other {# steps}}:',
  'descent.held': 'At {inputs}.',
  'descent.held.typical': 'At typical values of the others.',
  'descent.loss.minimum': '{bounded, select, true {minimum {loss}} other {no minimum}}',
  'descent.loss.settings': 'Change the loss',
  'descent.loss.summary':
    'The loss by step, on logarithmic axes. It starts at {first} and is {loss} after {steps, plural, one {# step} other {# steps}}; {bounded, select, true {its minimum is {minimum}} other {it has no minimum}}.',
  'descent.mark.best': 'best {rate}',
  'descent.mark.best.help': 'The rate that needs the fewest steps near the minimum',
  'descent.mark.limit': 'limit {rate}',
  'descent.mark.limit.help': 'The largest stable rate',
  'descent.maths': 'Show the maths',
  'descent.maths.changing':
    '{kind, select, binomial {Here the curvature changes on the way. A row adds p · (1 − p) to it, so the ground flattens as the model grows sure.} other {Here the curvature changes on the way. A row adds μ to it, so the ground steepens without bound as the counts are overestimated.}}',
  'descent.maths.curvature':
    'Where the loss curves by λ, a plain step multiplies the distance left by 1 − rate · λ. The steepest direction explodes once the rate passes 2 / λ; the flattest, held to that rate, crawls. Scaling brings the two closer.',
  'descent.maths.ridge':
    'The penalty adds {ridge} · Σb²{half, select, true { / 2} other {}} to the loss, for the standardised coefficients b, and its slope to g. That pulls every weight but the intercept towards 0.',
  'descent.maths.step': 'So each step is {rule}.',
  'descent.method': 'Method',
  'descent.method.adam': 'Adam',
  'descent.method.momentum': 'Momentum',
  'descent.method.plain': 'Plain',
  'descent.minimum': 'Minimum',
  'descent.needs':
    '{known, select, true {It needs about {steps, number, ::@@} steps.} other {It needs more than {steps, number} steps.}}',
  'descent.objective':
    '{kind, select, linear {Loss ({half, select, true {½ } other {}}{loss}{penalised, select, true { + ridge} other {}})} other {{loss}{penalised, select, true { + ridge} other {}}}}',
  'descent.obstacle.kind':
    'Descent is shown only for a formula that is a sum of terms, and this model is {kind, select, curve {a curve} other {of another kind}}.',
  'descent.obstacle.penalty':
    'This fit has a lasso penalty, which has no gradient where a weight is 0. Descent takes a ridge penalty.',
  'descent.obstacle.sigma':
    'Descent is shown only for rows that count alike, and this fit has uncertainties.',
  'descent.outdated': 'The last model that could be fitted',
  'descent.pin': 'Pin this run',
  'descent.pinned': 'Pinned',
  'descent.playback.go': 'Go to step',
  'descent.playback.go-epoch': 'Go to epoch',
  'descent.playback.history': 'History',
  'descent.playback.pause': 'Pause',
  'descent.playback.play': 'Play',
  'descent.playback.reset': 'Reset',
  'descent.playback.step': 'Step',
  'descent.prediction':
    'With the weights after {steps, plural, one {# step} other {# steps}}{scaled, select, true {, and the inputs scaled as the data was: {inputs}} other {}}.{hasExact, select, true { The exact fit gives {exact}.} other {}}',
  'descent.rate': 'Learning rate',
  'descent.rate.automatic': 'Automatic',
  'descent.rate.best': 'Best',
  'descent.rate.decays':
    '{steps, plural, =0 {That is the first step’s rate. It falls with every step, so that the run can settle.} one {The rate falls with every step. After # step it is {rate}.} other {The rate falls with every step. After # steps it is {rate}.}}',
  'descent.rate.slider': 'Learning rate, logarithmic',
  'descent.reason.above-limit':
    '{rate} is above {limit}, the largest stable rate for this data. {unscaled, select, true {Lower it, or scale the features.} other {Lower it.}}',
  'descent.reason.adam':
    'each weight gets a step size of its own, from the size of its recent gradients.',
  'descent.reason.alike':
    'the valley is {ratio} times as long as it is wide. {needs} The terms are too alike for scaling to help; try momentum.',
  'descent.reason.at-limit':
    '{rate} is at the limit, so each step jumps right across the valley. Lower it.',
  'descent.reason.batches':
    'the rate has to stay small to calm the batches’ noise. {needs} Try all rows at each step.',
  'descent.reason.cannot-settle':
    '{rate} is above {limit}, the largest rate that can settle at the minimum. {kind, select, binomial {The log-loss is never steep enough to explode, so it bounces for ever.} other {Each step jumps right across it.}} {unscaled, select, true {Lower it, or scale the features.} other {Lower it.}}',
  'descent.reason.cycle':
    'the loss curves more steeply here than at its minimum, so at {rate} each step jumps right across the valley. {unscaled, select, true {Lower it, or scale the features.} other {Lower it.}}',
  'descent.reason.flattens':
    '{kind, select, binomial {rows that the model is sure of no longer pull on it, so the ground flattens near the minimum} other {rows with small counts pull only weakly, so the ground is flat in their direction}}. {needs}',
  'descent.reason.separated':
    '{kind, select, binomial {the classes can be separated by {terms}. Larger weights only make the model surer of rows that it already has right} other {some counts that are all 0 can be separated by {terms}. Larger weights only bring their predictions nearer to 0}}, so the loss can always fall further, and the weights grow without end.',
  'descent.reason.converged': 'the loss is at its minimum, so descent has found the exact fit.',
  'descent.reason.momentum':
    'each step keeps 90% of the last, so it gathers speed along the valley and may swing past.',
  'descent.reason.near':
    'the loss is within 0.1% of its minimum. The flatter the ground, the shorter the steps.',
  'descent.reason.noise':
    '{batches, select, true {each batch pulls its own way} other {Adam’s steps do not shrink with the gradient}}, so at a fixed rate it does not settle. Lower the rate, or let it adapt.',
  'descent.reason.overshoots':
    'each step overshoots the valley’s floor, but by less than the last, so it still gets there.',
  'descent.reason.plain':
    'each step goes straight downhill{batches, select, true { for a few rows, so the path wanders} other {}}, by {rate} times the slope.',
  'descent.reason.range':
    'the valley is {ratio} times as long as it is wide. {needs} Try standard scaling.',
  'descent.reason.slow': 'its steps are short for the way that is left. {needs} Try momentum.',
  'descent.reason.timid': '{rate} is a timid rate. {needs} Raise it.',
  'descent.reason.too-alike':
    'the valley is {ratio} times as long as it is wide. {needs} Its terms are too alike; try fewer.',
  'descent.reason.unbounded':
    'at {rate} each step overshoots by more than the last. {unscaled, select, true {Lower it, or scale the features.} other {Lower it.}}',
  'descent.reason.unscaled':
    'the valley is {ratio} times as long as it is wide. {needs} Scale the features.',
  'descent.remedy.adapt-rate': 'Let it adapt',
  'descent.remedy.all-rows': 'Use all rows',
  'descent.remedy.momentum': 'Use momentum',
  'descent.remedy.penalise': 'Add a small penalty',
  'descent.remedy.raise-rate': 'Raise the rate',
  'descent.remedy.safe-rate': 'Use a safe rate',
  'descent.remedy.scale': 'Scale them',
  'descent.remedy.standardise': 'Standardise',
  'descent.restart': 'Start again',
  'descent.ridge': 'Ridge penalty λ',
  'descent.rule.adam': 'w ← w − rate · m / √s, where m and s are running means of g and g²',
  'descent.rule.momentum': 'v ← 0.9 · v + g, then w ← w − rate · v',
  'descent.rule.plain': 'w ← w − rate · g',
  'descent.run':
    '{method, select, momentum {momentum, } adam {Adam, } other {}}{decays, select, true {rate falling from {rate}} other {rate {rate}}}, {scaling, select, range {range scaling} standard {standard scaling} other {unscaled}}{batchSize, plural, =0 {} other {, batch #}}{half, select, true {, ½ MSE} other {}}',
  'descent.run.pinned': 'pinned: {run}',
  'descent.scaling': 'Scaling',
  'descent.scaling.none': 'None',
  'descent.scaling.range': 'Range',
  'descent.scaling.standard': 'Standard',
  'descent.scaling-rule.range': '(x − mean) / (max − min)',
  'descent.scaling-rule.standard': '(x − mean) / standard deviation',
  'descent.section': 'Loss',
  'descent.section.summary':
    'The loss against the one weight, which is at {weight}; the minimum is at {best}.',
  'descent.start': 'Start',
  'descent.start.chosen': 'Chosen',
  'descent.start.misfit':
    'The start has {given, plural, one {# weight} other {# weights}} and the model {needed, number}, so this run starts from zeros.',
  'descent.start.random': 'Random',
  'descent.start.zeros': 'Zeros',
  'descent.state.bouncing': 'Bouncing',
  'descent.state.converged': 'Converged',
  'descent.state.crawling': 'Crawling',
  'descent.state.descending': 'Descending',
  'descent.state.diverging': 'Diverging',
  'descent.state.endless': 'No minimum',
  'descent.state.jittering': 'Jittering',
  'descent.state.near': 'Nearly there',
  'descent.state.ready': 'Ready',
  'descent.state.zigzagging': 'Zigzagging',
  'descent.status': 'Step {steps, number}, loss {loss}. {state}: {sentence}',
  'descent.status.playing': 'Playing.',
  'descent.step': 'Step',
  'descent.steps': '{steps, plural, one {# step} other {# steps}}',
  'descent.tile.condition': 'Condition number',
  'descent.tile.condition.help':
    'Steepest curvature over flattest{where, select, minimum {, at the minimum} start {, at zero weights} other {}}; 1 is a round bowl.',
  'descent.tile.distance': 'Distance left',
  'descent.tile.distance.help': 'From these weights to the exact fit’s.',
  'descent.tile.loss': '{loss}',
  'descent.tile.loss.help':
    '{bounded, select, true {The minimum is {minimum}.} other {It has no minimum.}}',
  'descent.tile.size': 'Size of the weights',
  'descent.tile.size.help': 'Their distance from 0, which keeps growing.',
  'descent.tile.steps': 'Steps needed',
  'descent.tile.steps.help': 'To converge from this start, at this rate.',
  'descent.tile.steps.value':
    '{known, select, exactly {{steps, number}} roughly {about {steps, number, ::@@}} other {more than {steps, number}}}',
  'descent.unpin': 'Unpin',
  'descent.way-round.kind': 'Use a linear formula',
  'descent.way-round.penalty': 'Fit without the lasso',
  'descent.way-round.sigma': 'Fit without uncertainties',
  'descent.weights': 'Weights',
  'descent.weights.days': '{response} is fitted as a number of days, so the weights are in days.',
  'descent.weights.original': 'Original units',
  'descent.weights.power': 'from scaled values',
  'descent.weights.scaled': 'Scaled: {rule}',
  'descent.weights.term': 'Term',
  'descent.weights.title': 'Weights after {steps, plural, one {# step} other {# steps}}',
  'descent.whole-run': 'Whole run',
};
