// A scene as SVG, in which text stays text.
import { FONT_FAMILY, outline, PAPER, scriptOf, short } from './scene.js';

/** @import { Box, Scene, Shape, Text } from './scene.js' */

/** XML 1.0 cannot hold these, even escaped. */
const FORBIDDEN = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/**
 * @param {string} name
 * @param {Record<string, unknown>} attributes those that are undefined or false are left out
 * @param {(Node | string)[]} children
 */
function element(name, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(key, String(value));
  }
  made.append(...children.map((one) => (one instanceof Node ? one : one.replace(FORBIDDEN, ' '))));
  return made;
}

/** @param {Text} text */
function textElement({ runs, x, y, size, anchor, bold, upright }) {
  // Firefox has no baseline-shift, so each run steps up or down from the one before.
  const spans = runs.map((run, i) => {
    const script = scriptOf(run, size);
    const step = script.drop - (i && scriptOf(runs[i - 1], size).drop);
    const style = {
      dy: short(step) || undefined,
      'font-size': script.size !== size && short(script.size),
      'font-style': run.italic && 'italic',
    };
    return element('tspan', style, run.text);
  });
  const place = {
    transform: `translate(${short(x)} ${short(y)})${upright ? ' rotate(-90)' : ''}`,
    'text-anchor': anchor,
  };
  return element('text', { ...place, 'font-size': size, 'font-weight': bold && 'bold' }, ...spans);
}

/**
 * @param {Shape} shape
 * @param {Box[]} clips
 */
const pathElement = ({ path, stroke, fill = 'none', width, dash, opacity, clip }, clips) =>
  element('path', {
    ...{ d: path, fill, stroke, opacity },
    'stroke-width': width,
    'stroke-dasharray': dash?.join(' '),
    'clip-path': clip && `url(#panel-${clips.indexOf(clip)})`,
  });

/** @param {Scene} scene */
export function svgOf({ width, height, summary, marks }) {
  const clips = [...new Set(marks.flatMap((mark) => ('path' in mark && mark.clip) || []))];
  const panels = clips.map((box, i) =>
    element('clipPath', { id: `panel-${i}` }, element('path', { d: outline(box) })),
  );
  const page = { width: short(width), height: short(height) };
  return element(
    'svg',
    {
      ...{ width: `${page.width}pt`, height: `${page.height}pt`, role: 'img' },
      viewBox: `0 0 ${page.width} ${page.height}`,
      'font-family': FONT_FAMILY,
      'stroke-linejoin': 'round',
      'text-rendering': 'geometricPrecision',
    },
    element('title', {}, summary),
    element('defs', {}, ...panels),
    element('rect', { ...page, fill: PAPER }),
    ...marks.map((mark) => ('path' in mark ? pathElement(mark, clips) : textElement(mark))),
  );
}

/** @param {Scene} scene */
export const svgText = (scene) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(svgOf(scene))}\n`;
