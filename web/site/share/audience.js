// The part of the Share dialog that chooses what students see.
import { html } from 'lit';
import { checkbox, menu, toggle } from '../../lab/ui/controls.js';

/** @typedef {{ views: string[], controls: string[], theme: string }} Audience */

const VIEWS = { fit: 'Fit', descent: 'Descent', compare: 'Compare', diagnostics: 'Diagnostics' };

/** @type {Record<(typeof import('../../lab/state/lab.js').CONTROLS)[number], string>} */
const CONTROLS = {
  model: 'Model',
  settings: 'Settings',
  playback: 'Playback',
  tools: 'Chart tools',
  edit: 'Edit points',
  predict: 'Predict',
  weights: 'Weights',
  metrics: 'Errors',
  maths: 'Maths',
  table: 'Data table',
  data: 'Open data',
  export: 'Export',
};

/** @type {Audience} */
export const EVERYTHING = { views: Object.keys(VIEWS), controls: Object.keys(CONTROLS), theme: '' };

const EXERCISE = ['model', 'settings', 'playback', 'tools', 'edit', 'weights', 'metrics'];

/**
 * The attributes for a choice. What is left at "all" is left out, and so grows with the lab.
 * @param {Audience} audience
 * @param {string | undefined} view the one that is open
 */
export function audienceAttributes({ views, controls, theme }, view) {
  return {
    ...(views.length < EVERYTHING.views.length && { views: views.join(' ') }),
    ...(view && views.includes(view) && view !== views[0] && { view }),
    ...(controls.length < EVERYTHING.controls.length && { controls: controls.join(' ') || 'none' }),
    ...(theme && { theme }),
  };
}

/**
 * @param {Audience} audience
 * @param {string} view the one that is open
 * @param {(patch: Partial<Audience>) => void} change
 */
export function audienceForm(audience, view, change) {
  /** @type {[string, string[], string[]][]} */
  const presets = [
    ['Whole lab', EVERYTHING.views, EVERYTHING.controls],
    ['Exercise', [view], EXERCISE],
    ['Figure', [view], []],
  ];
  /**
   * @param {'views' | 'controls'} key
   * @param {string} legend
   * @param {Record<string, string>} labels
   */
  function boxes(key, legend, labels) {
    /** @type {(name: string, on: boolean) => void} */
    const choose = (name, on) => {
      const names = Object.keys(labels).filter((other) =>
        other === name ? on : audience[key].includes(other),
      );
      // There is always a view.
      change(key === 'views' && names.length === 0 ? {} : { [key]: names });
    };
    return html`<fieldset><legend class="hint">${legend}</legend>
      ${Object.entries(labels).map(([name, label]) => checkbox(label, audience[key].includes(name), (on) => choose(name, on)))}
    </fieldset>`;
  }
  const chosen = String([audience.views, audience.controls]);
  const themes = /** @type {const} */ ([
    ['', 'Reader’s theme'],
    ['light', 'Light theme'],
    ['dark', 'Dark theme'],
  ]);
  return html`<div class="row heading"><h3>What students see</h3>
      ${menu('Theme', themes, audience.theme, (theme) => change({ theme }))}</div>
    <div class="row">
      ${presets.map(([label, views, controls]) => toggle(label, chosen === String([views, controls]), () => change({ views, controls })))}
    </div>
    ${boxes('views', 'Views', VIEWS)} ${boxes('controls', 'Controls', CONTROLS)}`;
}
