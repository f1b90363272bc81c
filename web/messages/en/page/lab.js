export default {
  cancelled: 'Cancelled.',
  'lab.cancel': 'Cancel',
  'lab.dismiss': 'Dismiss',
  'lab.drop-hint': 'Drop to open',
  'lab.export': 'Take it away',
  'lab.no-such-element': 'No element on this page has that id.',
  'lab.pasted-data': 'Pasted data',
  'lab.reading': 'Reading',
  'lab.refused': 'Could not read {name}. {reason}',
  'lab.table': 'Data table',
  'lab.try-again': 'Try again',
  'lab.unnamed-data': 'Data',
  'lab.unread': 'The data could not be read. {reason}',
  'lab.views': 'Views',
  'lab.working': 'Working',

  'view.fit': 'Fit',
  'view.descent': 'Descent',
  'view.compare': 'Compare',
  'view.diagnostics': 'Diagnostics',

  'bar.examples': 'Examples',
  'bar.make-up': 'Make up data…',
  'bar.open': 'Open file',
  'bar.paste': 'Paste',
  'bar.reading': 'How the data was read',
  'bar.redo': 'Redo',
  'bar.start-over': 'Start over',
  'bar.undo': 'Undo',

  'paste.label': 'Copy cells from a spreadsheet and paste them here, or type a table',
  'paste.use': 'Use this data',

  'empty.drop': 'Drop a table here',
  'empty.hint': 'CSV, text or Excel. It is read on this device, and sent nowhere.',
  'empty.model': 'The model will be {formula}',
  'empty.no-data': 'This lab has no data.',

  'changes.all': '{changes}.',
  'changes.moved': '{count, plural, one {# point} other {# points}} moved',
  'changes.edited': '{count, plural, one {# row} other {# rows}} edited',
  'changes.added': '{count, plural, one {# point} other {# points}} added',
  'changes.excluded': '{count, plural, one {# row} other {# rows}} excluded',
  'changes.include-all': 'Include all',
  'changes.restore': 'Restore the original data',

  'download.status': 'The server answered {status}. Check the address.',
  'download.failed':
    'The request failed. The network may be down, or this page’s security policy may forbid it. Put the data inside the element to need no request.',
  'download.from-another-site':
    'The request failed. Another site’s file can be read only if that site allows it (CORS). Put the file beside this page, or the data inside the element.',
  'download.from-disk':
    'A page that is opened from disk may not read other files. Put the data inside the element.',
  'download.from-sandbox':
    'This page is in a sandbox, which may read a file only if its server allows any origin (CORS). Put the data inside the element.',

  'attribute.ignored': '{name}="{text}" is ignored. It must be {expected}.',
  'attribute.any-of': 'any of: {choices}',
  'attribute.inputs': 'like speed=5; sex=male',
  'attribute.json': 'JSON such as {example}',
  'attribute.not-negative': 'a number from 0',
  'attribute.one-of': 'one of: {choices}',
  'attribute.positive': 'a number above 0',
  'attribute.share': 'a share from 0 to below 1',
  'attribute.start': 'zeros, random, weights such as 1 0.5, or parameters such as a=1 k=0.5',
  'attribute.text': 'text',
  'attribute.whole': 'a whole number from {least}',
};
