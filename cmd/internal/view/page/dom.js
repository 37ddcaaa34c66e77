// Building elements. Every string becomes a text node or an attribute's value, never markup.

function byId(id) { return document.getElementById(id); }

// h('p.soft', {title: 'x', onclick: f}, ...children) makes an element. The attributes may be left out.
function h(name, ...rest) {
  const [tag, ...classes] = name.split('.');
  return equip(document.createElement(tag), classes, rest);
}

// s is h for SVG.
function s(name, ...rest) {
  const [tag, ...classes] = name.split('.');
  return equip(document.createElementNS('http://www.w3.org/2000/svg', tag), classes, rest);
}

function equip(element, classes, rest) {
  element.classList.add(...classes.filter(Boolean));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'style') Object.assign(element.style, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  for (const child of rest.flat(Infinity)) if (child) element.append(child);
  return element;
}

// fill replaces an element's children, unless they would look the same. So a page
// that is asked again keeps what the person has selected, typed or unfolded.
function fill(element, ...children) {
  const fresh = h('div', children);
  if (element.filledWith?.isEqualNode(fresh)) return;
  element.filledWith = fresh.cloneNode(true);
  const hadFocus = element !== document.activeElement && element.contains(document.activeElement);
  const key = document.activeElement?.dataset.key;
  element.replaceChildren(...fresh.childNodes);
  if (hadFocus) ([...element.querySelectorAll('[data-key]')].find(e => e.dataset.key === key) ?? element).focus({preventScroll: true});
}

function button(label, onclick, attributes = {}) {
  const {kind = '', ...rest} = attributes;
  return h('button.' + kind, {type: 'button', 'data-key': label, onclick, ...rest}, label);
}

function badge(label, tone) { return h('span.badge.' + tone, label); }

function notice(text, tone) { return text && h('p.notice.words.' + tone, withCode(text)); }

// section leaves itself out if it has nothing to show.
function section(title, ...children) {
  return children.flat(Infinity).some(Boolean) && h('section', h('h3', title), children);
}

function cards(items, draw) { return items?.length > 0 && h('ul.cards', items.map(item => h('li', draw(item)))); }

function pairs(rows) {
  return rows?.length > 0 && h('dl.pairs', rows.map(row => [h('dt', row.name), h('dd', h('code', row.value))]));
}

function words(text, kind = '') { return text && h('p.words.' + kind, withCode(text.trim())); }

// withCode sets apart what stands between backticks.
function withCode(text) { return text.split(/`([^`\n]+)`/).map((part, i) => i % 2 ? h('code', part) : part); }

function empty(title, text) { return h('div.empty', h('h2', title), words(text, 'soft')); }
