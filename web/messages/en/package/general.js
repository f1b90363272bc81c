export default {
  'in-words': '{message}',
  'list.more': '{count, number} more',
  'no-webassembly':
    'Leastwise needs WebAssembly with SIMD, which is missing or blocked here ({cause}).',
  'out-of-memory': 'There is not enough memory for this. Use fewer rows or terms.',
};
