// The Explore view: a first look at the columns, and at how they go together.
import { html, nothing } from 'lit';
import { changesLine } from '../../data/changes.js';
import { FormulaWriter } from '../../model/writer.js';
import { Part } from '../../state/part.js';
import { checkbox, disclosure, menuField, notice, toggle } from '../../ui/controls.js';
import shared from '../../ui/shared.css';
import { columnCards, pageOfColumns, pager } from './columns.js';
import styles from './explore.css';
import { allPairsTable, matrixCard } from './matrix.js';
import { rankingList } from './ranking.js';
import { exploreSettings } from './settings.js';

export class ExploreView extends Part {
  static styles = [shared, styles];
  #summaries = this.query('summariseColumns');
  #matrix = this.query('correlatePairs');
  #allPairs = this.query('correlateAll');
  #ranking = this.query('rankColumns');
  #shape = this.query('describeFormula');
  /** @type {FormulaWriter | undefined} */
  #ownWriter;

  get #writer() {
    this.#ownWriter ??= new FormulaWriter(this.lab, () => this.requestUpdate());
    return this.#ownWriter;
  }

  /** @type {import('./matrix.js').FitPair} */
  get #fitPair() {
    const { lab } = this;
    if (!lab.shows('model')) return undefined;
    return async (y, x) => {
      await this.#writer.choose({ pair: [y.name, x.name] });
      if (lab.audience.views?.includes('fit') ?? true) lab.change({ view: 'fit' });
    };
  }

  /**
   * @template Value
   * @param {{ value?: Value, pending: boolean, failure?: import('../../../engine/serve.js').Failure }} query
   * @param {(value: Value) => unknown} draw
   */
  #show({ value, pending, failure }, draw) {
    const { lab } = this;
    const again = /** @type {const} */ ([lab.say('figures.try-again'), () => lab.retry()]);
    if (failure && !pending)
      return notice('warning', lab.say(failure), failure.code === 'cancelled' ? [again] : []);
    return html`<div class="stack ${pending ? 'pending' : ''}" aria-busy=${pending}>${value ? draw(value) : html`<p class="hint">${lab.say('explore.working')}</p>`}</div>`;
  }

  #columns() {
    const { lab } = this;
    const paging = pageOfColumns(lab);
    this.#summaries.ask(lab, paging.indices);
    return html`${pager(lab, paging)}${this.#show(this.#summaries, ({ columns, rowCount }) => {
      const all = lab.table.value?.rowCount ?? rowCount;
      return html`${rowCount < all || all === 0 ? html`<p class="hint">${lab.say('explore.in-use', { count: rowCount })}</p>` : nothing}${columnCards(lab, columns)}`;
    })}`;
  }

  #pairs() {
    const { lab } = this;
    const { matrix: chosen, ofRanks } = exploreSettings(lab);
    this.#matrix.ask(lab, { chosen, ofRanks });
    const table = () => {
      this.#allPairs.ask(lab, { ofRanks });
      return this.#show(this.#allPairs, (all) => allPairsTable(lab, all, this.#fitPair));
    };
    return this.#show(this.#matrix, (matrix) => [
      matrixCard(lab, matrix, this.#fitPair),
      matrix.leftOut > 0
        ? disclosure(lab, 'correlations', lab.say('explore.table'), table)
        : nothing,
    ]);
  }

  #responseMenu() {
    const { lab } = this;
    const shape = this.#shape.ask(lab, undefined);
    if (!shape || !lab.shows('model')) return nothing;
    const { column: current } = shape.response;
    /** @type {[string, string][]} */
    const options = (lab.table.value?.columns ?? [])
      .filter(({ name, levelCount = 2 }) => levelCount === 2 || name === current)
      .map(({ name }) => [name, name]);
    if (!current) options.unshift(['', lab.say('picker.choose')]);
    const shown = (this.#writer.busy && this.#writer.chosen.response) || current;
    return menuField(
      lab.say('picker.response'),
      options,
      shown,
      (response) => response && this.#writer.choose({ response }),
    );
  }

  render() {
    const { lab } = this;
    const { say } = lab;
    if (!lab.table.value) return nothing;
    const { showsPairs, ofRanks } = exploreSettings(lab);
    const main = showsPairs ? this.#pairs() : this.#columns();
    this.#ranking.ask(lab, { ofRanks });
    return html`<div class="view">
      <div class="stack">
        ${
          lab.shows('settings')
            ? html`<div class="row">
          ${toggle(say('explore.columns'), !showsPairs, () => lab.configure('explore', { showsPairs: false }))}
          ${toggle(say('explore.pairs'), showsPairs, () => lab.configure('explore', { showsPairs: true }))}
        </div>`
            : nothing
        }
        ${main}${changesLine(lab)}
      </div>
      <div class="side"><div class="card stack">
        ${this.#responseMenu()}
        ${this.#show(this.#ranking, (ranking) => rankingList(lab, ranking, this.#fitPair))}
        ${lab.shows('settings') ? html`<div class="small">${checkbox(say('explore.of-ranks'), ofRanks, (ofRanks) => lab.configure('explore', { ofRanks }))}</div>` : nothing}
      </div></div>
    </div>`;
  }
}
