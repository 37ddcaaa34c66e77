// List is a list box that draws only the rows in sight, so that its length costs nothing.
class List {
  // draw gives the contents of an item's row, and choose is told of a click or a key.
  constructor({name, label, rowHeight, draw, choose}) {
    Object.assign(this, {name, rowHeight, draw, choose, items: [], chosen: -1, sheet: h('div')});
    this.element = h('div.list', {id: name, role: 'listbox', 'aria-label': label, tabindex: 0,
      onscroll: () => this.paint(), onkeydown: event => this.press(event), onclick: event => this.click(event)}, this.sheet);
    new ResizeObserver(() => { this.reveal(); this.paint(); }).observe(this.element);
  }

  show(items, chosen) {
    const moved = chosen !== this.chosen;
    Object.assign(this, {items, chosen});
    this.sheet.style.height = `${items.length * this.rowHeight}px`;
    if (moved) this.reveal();
    this.paint();
  }

  reveal() {
    const {element, rowHeight} = this, top = this.chosen * rowHeight;
    if (this.chosen >= 0) element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + rowHeight - element.clientHeight));
  }

  paint() {
    const spare = 5, {element, rowHeight, items, chosen} = this;
    const first = Math.max(Math.floor(element.scrollTop / rowHeight) - spare, 0);
    const inSight = items.slice(first, first + Math.ceil(element.clientHeight / rowHeight) + 2 * spare);
    fill(this.sheet, inSight.map((item, i) => h('div.item', {
      id: `${this.name}-${first + i}`, role: 'option', 'aria-selected': String(first + i === chosen),
      'aria-posinset': first + i + 1, 'aria-setsize': items.length, style: {top: `${(first + i) * rowHeight}px`, height: `${rowHeight}px`},
    }, this.draw(item))));
    if (chosen < 0) element.removeAttribute('aria-activedescendant');
    else element.setAttribute('aria-activedescendant', `${this.name}-${chosen}`);
  }

  click(event) {
    const row = event.target.closest('.item');
    if (row) this.choose(this.items[row.getAttribute('aria-posinset') - 1], true);
  }

  press(event) {
    const page = Math.max(Math.floor(this.element.clientHeight / this.rowHeight) - 1, 1);
    const by = {ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity, Enter: 0}[event.key];
    if (by === undefined) return;
    event.preventDefault();
    this.step(by, event.key === 'Enter');
  }

  // step chooses an item some rows away. With settled, the person is done with the list.
  step(by, settled = false) {
    if (this.items.length > 0) this.choose(this.items[Math.min(Math.max(this.chosen + by, 0), this.items.length - 1)], settled);
  }
}
