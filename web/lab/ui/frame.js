// In a frame, asks the page outside for the height that this page needs, as Canvas expects it.
// Once the host obeys, nothing that follows the frame's height may count, or each answer would
// bring the next question.

/** @type {Map<Element, () => void>} The labs that are running, and how to draw each again. */
const labs = new Map();
const observer = new ResizeObserver(report);
let elastic = false;
/** @type {{ windowHeight: number, pageHeight: number, labSizes: string } | undefined} At the last measurement. */
let before;
let asked = 0;

/** Whether the window is a frame whose host changes its height. */
export const windowIsElastic = () => elastic;

/** @type {(element: Element) => Element[]} */
const ancestorsOf = ({ parentElement }) =>
  parentElement ? [parentElement, ...ancestorsOf(parentElement)] : [];

/** The page's height without such rules as `body { min-height: 100vh }` and `html { height: 100% }`. */
function neededHeight() {
  const root = document.documentElement;
  const stretched = [...new Set([...labs.keys()].flatMap(ancestorsOf))].filter(
    (element) =>
      element.getBoundingClientRect().height >= innerHeight - 1 &&
      (element === root || element.scrollTop === 0),
  );
  // An animation overrules the page's styles, and leaves its markup alone.
  const natural = { height: 'auto', minHeight: '0' };
  const overrules = stretched.map((element) =>
    element.animate([natural, natural], { fill: 'forwards' }),
  );
  const { height } = root.getBoundingClientRect();
  for (const overrule of overrules) overrule.cancel();
  return Math.ceil(height);
}

function report() {
  const labSizes = String([...labs.keys()].map((lab) => [lab.clientWidth, lab.clientHeight]));
  const resized = asked > 0 && before?.windowHeight !== innerHeight;
  const pageHeight = neededHeight();
  const changed = before?.labSizes !== labSizes || (!resized && before.pageHeight !== pageHeight);
  before = { windowHeight: innerHeight, pageHeight, labSizes };
  if (resized && !elastic) {
    elastic = true;
    requestAnimationFrame(() => {
      for (const redraw of labs.values()) redraw();
    });
  }
  if (!changed || pageHeight === asked || pageHeight === 0) return;
  asked = pageHeight;
  parent.postMessage({ subject: 'lti.frameResize', height: asked }, '*');
}

/**
 * @param {Element} lab
 * @param {(() => void) | undefined} redraw nothing, for a lab that has stopped
 */
export function reportHeight(lab, redraw) {
  if (parent === window) return;
  if (redraw) labs.set(lab, redraw);
  else labs.delete(lab);
  observer.disconnect();
  removeEventListener('resize', report);
  if (labs.size === 0) return;
  addEventListener('resize', report);
  for (const running of labs.keys()) {
    for (const element of [running, ...ancestorsOf(running)]) observer.observe(element);
  }
}
