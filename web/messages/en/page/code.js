// The panel that shows the fit as code, and the comments in that code.
export default {
  'code.heading': 'The same fit in Python, R and JavaScript',
  'code.language': 'Language',
  'code.label': '{language} code',
  'code.copy-code': 'Copy code',
  'code.save-code': 'Save code',
  'code.copied': 'Copied.',
  'code.selected': 'The code is selected: press Ctrl+C or ⌘C to copy it.',
  'code.save-copy': 'Save {fileName}',
  'code.copy.no-file':
    'The data did not come from a text file of yours, so the code reads a clean copy. Save it in the same folder.',
  'code.copy.edited':
    'The data has been edited, so the code reads a clean copy. Save it in the same folder.',
  'code.copy.many-left-out':
    'Many rows are left out of the fit, so the code reads a clean copy. Save it in the same folder.',
  'code.copy.not-plain':
    'pandas and R would not read this file in the same way, so the code reads a clean copy. Save it in the same folder.',

  'code.fits': 'Fits {formula}',
  'code.for-node': 'For Node, with the package leastwise installed.',
  'code.holds-rows': '{fileName} holds the rows that Leastwise fitted.',
  'code.holds-table': '{fileName} holds the table before its filter and its added columns.',
  'code.renamed': '{id} is the column {name}',
  'code.in-days': '{id} counts days.',
  'code.days-from-1970': '{id} counts days from 1970-01-01.',
  'code.centred':
    'Variables are taken about a centre, as in the equation on the page, to keep their digits.',
  'code.gaps': 'Lines that are not data, such as remarks and subtotals, are skipped.',
  'code.left-out': 'These rows are excluded or held out.',
  'code.carried':
    'The uncertainty is carried through the transform of the response: it is multiplied by its slope.',
  'code.keep-rank': 'By default, high powers that the data still tell apart would be dropped.',
  'code.penalty-on-squares':
    'Leastwise adds its penalty to the MSE; {estimator} adds it to the sum of squares.',
  'code.penalty-on-half':
    'Leastwise adds its penalty to the MSE; {estimator} adds it to half the MSE.',
  'code.penalty': 'The penalty is added to the MSE, and is on the standardised columns.',
  'code.penalty-on-loss':
    'Leastwise adds its penalty to the mean loss; {estimator} has half the squares in its own.',
  'code.penalty-standardised':
    'The penalty is added to the mean loss, and is on the standardised columns.',
  'code.reweighted': 'Newton’s method: least squares, with each row weighted by its variance v',
  'code.coordinate-descent': 'Coordinate descent',
  'code.needs-start': '{library} needs a start, so it is given the answer of Leastwise.',
  'code.robust': 'Robust (HC3) standard errors',
  'code.sigma-x': 'The uncertainty of x is carried to y by the slope of the curve.',
  'code.differences': 'Central differences, with steps far smaller than the standard errors.',
  'code.believed': 'The uncertainties are believed, so the errors are not scaled by the scatter.',
  'code.scaled': 'The errors are scaled by the scatter.',
  'code.delta': 'The errors of what is worked out, by the delta method.',
  'code.read-back':
    'Where the fit gives {count, plural, one {the reading} other {the mean of # readings}}, with the error of both.',
  'code.differs': 'This fit differs from that of Leastwise.',
};
