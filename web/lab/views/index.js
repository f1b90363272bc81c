// The views, in the order of their tabs. `name` is what the `views` attribute calls one.
import { CompareView } from './compare/view.js';
import { DescentView } from './descent/view.js';
import { DiagnosticsView } from './diagnostics/view.js';
import { FitView } from './fit/view.js';

/** @type {{ name: string, label: string, element: typeof import('../state/part.js').Part }[]} */
export const views = [
  { name: 'fit', label: 'Fit', element: FitView },
  { name: 'descent', label: 'Descent', element: DescentView },
  { name: 'compare', label: 'Compare', element: CompareView },
  { name: 'diagnostics', label: 'Diagnostics', element: DiagnosticsView },
];
