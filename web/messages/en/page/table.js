// The table of cells, and the panel that makes up data.
export default {
  'typed.expected':
    '{column} needs {kind, select, date {a date, such as 2024-03-31 or 2024-03-31 14:05} clock {a time, such as 14:05} other {a number, such as 4.5}}.',
  'typed.ambiguous':
    'The mark in {text} could be for thousands or decimals. Type {whole} or {decimal}.',
};
