// The views, in the order of their tabs. `name` is what the `views` attribute calls one.
import { CompareView } from './compare/view.js';
import { DescentView } from './descent/view.js';
import { DiagnosticsView } from './diagnostics/view.js';
import { ExploreView } from './explore/view.js';
import { FitView } from './fit/view.js';

/** @type {{ name: (typeof import('../../engine/document/document.js').VIEWS)[number], element: typeof import('../state/part.js').Part }[]} */
export const views = [
  { name: 'fit', element: FitView },
  { name: 'explore', element: ExploreView },
  { name: 'descent', element: DescentView },
  { name: 'compare', element: CompareView },
  { name: 'diagnostics', element: DiagnosticsView },
];
