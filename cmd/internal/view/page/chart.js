// Chart draws one flow where the server has placed its parts, and marks a run's way on it.
class Chart {
  // choose is told of a state that was picked, or "*" for the whole flow, and enter of one to look inside.
  constructor(choose, enter) {
    Object.assign(this, {choose, enter, margin: 20, element: h('div.canvas')});
    new ResizeObserver(() => this.resize()).observe(this.element);
    this.element.addEventListener('pointermove', event => {
      if (event.buttons === 1 && event.pointerType === 'mouse' && this.svg?.contains(event.target)) this.element.scrollBy(-event.movementX, -event.movementY);
    });
  }

  draw(key, chart) {
    if (key === this.key) return;
    const hadFocus = this.element.contains(document.activeElement);
    Object.assign(this, {key, chart, zoom: undefined, current: undefined, svg: undefined});
    if (!chart) return this.element.replaceChildren(empty('No states to draw', 'These steps meet only the standing rules.'));
    const {margin} = this;
    this.edges = chart.edges.map(edge => this.edge(edge));
    this.labels = chart.edges.map(edge => this.label(edge));
    this.nodes = chart.nodes.map((node, index) => this.node(node, index));
    this.svg = s('svg', {role: 'group', 'aria-label': 'The states of the flow', viewBox: [-margin, -margin, chart.width + 2 * margin, chart.height + 2 * margin].join(' ')},
      s('g', this.edges), this.labels, this.nodes);
    this.element.replaceChildren(this.svg);
    this.resize();
    this.reveal('.entry');
    if (hadFocus) this.svg.querySelector('[role=button]')?.focus({preventScroll: true});
  }

  lines(lines, [x, y], spacing) {
    return lines.map((line, i) => s('text', {x, y: y + (i - (lines.length - 1) / 2) * spacing}, line));
  }

  edge({curves, arrow: [[x, y], tip], human}) {
    const [dx, dy] = [(tip[0] - x) * 0.45, (tip[1] - y) * 0.45];
    return s('g.edge.' + (human ? 'human' : ''),
      s('path', {d: curves.map(([first, ...rest]) => `M${first} C${rest.join(' ')}`).join(' ')}),
      s('polygon', {points: [tip, [x - dy, y + dx], [x + dy, y - dx]].join(' ')}));
  }

  label({label, lines, human}) {
    return s('g.label.' + (human ? 'human' : ''), label && [this.box('', label, 5), this.lines(lines, label.centre, 14.4)]);
  }

  box(kind, {centre: [x, y], width, height}, corner, grow = 0) {
    return s('rect.' + kind, {x: x - width / 2 - grow, y: y - height / 2 - grow, width: width + 2 * grow, height: height + 2 * grow, rx: corner + grow});
  }

  node(node, index) {
    const {centre: [x, y], width, height} = node;
    if (node.kind === 'entry') return s('g.node.entry', s('circle', {cx: x, cy: y, r: width / 2}));
    const corner = node.kind === 'final' ? height / 2 : 7;
    const [name, ...notes] = this.lines(node.lines, node.centre, 16.8);
    name.classList.add('name');
    const state = node.kind === 'any' ? '*' : node.state;
    const face = s('g', state ? this.pressable(node.lines[0], () => this.choose(state)) : {},
      this.box('ring', node, corner, 3.5), this.box('box', node, corner), name, !node.runs && notes);
    let opener;
    if (node.runs) {
      notes[0].append(' ›');
      const top = Number(notes[0].getAttribute('y')) - 8;
      opener = s('g.opener', this.pressable(`Open ${node.runs}, inside ${node.state}`, () => this.enter(node.state)),
        s('rect', {x: x - width / 2 + 4, y: top, width: width - 8, height: y + height / 2 - top - 3, rx: 4}), notes);
    }
    return s(`g.node.${node.kind}.${node.outcome ?? ''}`, {'data-state': node.state,
      onpointerenter: () => this.spotlight(index), onpointerleave: () => this.spotlight(this.chosen)}, face, opener);
  }

  pressable(label, action) {
    return {role: 'button', tabindex: 0, 'aria-label': label, onclick: action, onkeydown: event => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      action();
    }};
  }

  // spotlight fades the edges that do not touch a node.
  spotlight(index) {
    this.svg.classList.toggle('focused', index >= 0);
    this.chart.edges.forEach((edge, i) => {
      for (const part of [this.edges[i], this.labels[i]]) part.classList.toggle('near', edge.from === index || edge.to === index);
    });
  }

  // mark takes sets of state names and of edge indexes, and the names of two states.
  mark({visited, taken, latest, current, chosen, isOver}) {
    if (!this.svg) return;
    this.svg.classList.toggle('over', isOver);
    this.chart.nodes.forEach(({state}, i) => {
      const {classList} = this.nodes[i];
      classList.toggle('visited', visited.has(state) || !state && this.chart.edges.some((edge, index) => edge.from === i && taken.has(index)));
      classList.toggle('current', Boolean(state) && state === current);
      classList.toggle('chosen', Boolean(state) && state === chosen);
      this.nodes[i].firstChild.setAttribute('aria-current', classList.contains('current'));
    });
    this.edges.forEach((edge, i) => {
      for (const part of [edge, this.labels[i]]) part.classList.toggle('taken', taken.has(i));
      edge.classList.toggle('latest', latest.has(i));
      // Where edges run together, the one that was taken lies on top.
      if (taken.has(i)) edge.parentNode.append(edge);
    });
    this.chosen = this.chart.nodes.findIndex(node => chosen && node.state === chosen);
    this.spotlight(this.chosen);
    if (current !== this.current) {
      this.current = current;
      this.reveal();
    }
  }

  reveal(selector = '.current') {
    const node = this.svg.querySelector(selector)?.getBoundingClientRect(), frame = this.element.getBoundingClientRect();
    if (node && (node.top < frame.top || node.bottom > frame.bottom || node.left < frame.left || node.right > frame.right)) {
      this.element.scrollBy(node.x + node.width / 2 - frame.x - frame.width / 2, node.y + node.height / 2 - frame.y - frame.height / 2);
    }
  }

  // fit is the scale at which the whole picture is in sight.
  get fit() {
    const {element, chart, margin} = this;
    return Math.min((element.offsetWidth - 1) / (chart.width + 2 * margin), (element.offsetHeight - 1) / (chart.height + 2 * margin), 1.15);
  }

  // Left to itself, the picture scrolls before its words become too small to read.
  get scale() { return this.zoom ?? (this.fit > 0.56 ? this.fit : 0.8); }

  // zoomBy with no factor shows the whole picture.
  zoomBy(factor) {
    if (!this.svg) return;
    this.zoom = factor ? Math.min(Math.max(this.scale * factor, 0.2), 3) : this.fit;
    this.resize();
  }

  resize() {
    if (!this.svg) return;
    const {scale} = this;
    this.svg.setAttribute('width', Math.floor((this.chart.width + 2 * this.margin) * scale));
    this.svg.setAttribute('height', Math.floor((this.chart.height + 2 * this.margin) * scale));
    this.reveal();
  }
}
