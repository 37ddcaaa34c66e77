// Sidebar is the list of what can be opened, with a filter. In a narrow window it is a drawer.
// An item is {title, note, aside, time, tone, hint, route}. One that has a function caption is shown by what that gives.
class Sidebar {
  constructor() {
    this.list = new List({name: 'choices', label: 'What to open', rowHeight: 46, draw: item => this.row(item), choose: (item, settled) => {
      open(item.route);
      if (settled) this.leave();
    }});
    this.filter = h('input', {type: 'search', 'aria-label': 'Filter the list', oninput: render, onkeydown: event => {
      if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
      event.preventDefault();
      this.list.element.focus();
      this.list.step(-Infinity, event.key === 'Enter');
    }});
    this.footer = h('p.soft.words');
    byId('side').append(this.filter, this.list.element, this.footer);
    this.narrow = matchMedia('(max-width: 1180px)');
    this.narrow.addEventListener('change', () => this.pull(!this.narrow.matches));
    this.pull(!this.narrow.matches);
    byId('drawer').addEventListener('click', () => this.isOut ? this.pull(false) : this.search());
    byId('main').addEventListener('pointerdown', () => this.leave());
  }

  pull(out) {
    const hadFocus = byId('side').contains(document.activeElement);
    this.isOut = out;
    byId('side').classList.toggle('out', out);
    byId('drawer').setAttribute('aria-expanded', out);
    if (!out && hadFocus) byId('drawer').focus();
  }

  search() {
    this.pull(true);
    this.filter.focus();
  }

  // leave puts the list away if it covers the page, and tells whether it did.
  leave() {
    const covers = this.isOut && this.narrow.matches;
    if (covers) this.pull(false);
    return covers;
  }

  show(noun, items, isChosen, trouble) {
    if (noun !== this.noun) this.filter.value = '';
    this.noun = noun;
    this.filter.placeholder = `Filter ${noun}`;
    const wanted = this.filter.value.toLowerCase().split(' ').filter(Boolean);
    const matches = item => wanted.every(word => `${item.title} ${item.note} ${item.hint}`.toLowerCase().includes(word));
    const shown = items.filter(matches);
    this.list.show(shown, shown.findIndex(isChosen));
    fill(this.footer, trouble || wanted.length > 0 && `${shown.length} of ${items.length}`);
  }

  row(item) {
    return [
      item.tone && h('span.dot.' + item.tone),
      h('div.grow', {title: item.hint},
        h('div.row', h('b.grow.clip', {title: item.caption?.()}, item.caption?.() || item.title), item.time && h('small', moment(item.time)), item.aside && h('small', item.aside)),
        h('small.clip', item.note)),
    ];
  }
}
