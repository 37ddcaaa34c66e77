// Board is what a run, a flow, a walk and a scenario are all shown on: a heading,
// the picture, the timeline and a pane of details.
class Board {
  constructor() {
    this.chart = new Chart(
      state => this.look(this.around, state === route.state ? undefined : state),
      state => this.look([...this.around, state]));
    this.timeline = new List({name: 'steps', label: 'Steps', rowHeight: 28, draw: step => this.row(step), choose: step => this.chooseStep(step.seq)});
    this.heading = h('div.heading');
    this.crumbs = h('nav.row.crumbs.grow', {'aria-label': 'Nested flows'});
    this.timelineBar = h('div.bar');
    this.below = h('div');
    this.details = h('div.details', {id: 'details', role: 'region', 'aria-label': 'Details', tabindex: -1});
    this.timelinePane = h('div.timeline', this.timelineBar, this.timeline.element);
    const zoom = (label, title, factor) => button(label, () => this.chart.zoomBy(factor), {kind: 'plain', title, 'aria-label': title});
    this.grid = h('div.board',
      h('div.stage', h('div.bar', this.crumbs, zoom('−', 'Zoom out (-)', 1 / 1.2), zoom('+', 'Zoom in (+)', 1.2), zoom('Fit', 'Fit the picture (0)')),
        this.chart.element, this.below),
      this.timelinePane, this.details);
  }

  // look shows the flow inside some states, and perhaps one state of it. Back at the run's own flow, it follows the run again.
  look(around, state) {
    const follows = !state && around.join('/') === this.running.join('/');
    adjust({state, inside: follows ? undefined : '/' + around.join('/')});
  }

  // chooseStep with no number goes back to the present.
  chooseStep(seq) { adjust({...this.subject, step: seq, state: undefined, inside: undefined}); }

  // show takes:
  //   machine, steps  from the server; a flow has no steps
  //   heading         what goes above the panes
  //   overview        the details for when nothing is chosen
  //   explain(step)   more details for a chosen step
  //   subject         the part of the route that a choice of step holds fast
  //   below           an element for under the picture
  //   staysInside     set if the outermost flow only hands the work on, so that the end is shown in the flow that did it
  //   stale           set if the picture is of an earlier text
  show({machine, steps, heading, overview, explain, subject, below, stale, staysInside}) {
    showMain(this.heading, this.grid);
    fill(this.heading, heading);
    Object.assign(this, {subject, steps});
    this.grid.classList.toggle('timeless', !steps);
    this.timelinePane.hidden = !steps;
    this.chart.element.classList.toggle('stale', Boolean(stale));
    if (this.below.firstChild !== (below ?? null)) this.below.replaceChildren(...(below ? [below] : []));

    const chosen = steps?.findIndex(step => step.seq === Number(route.step)) ?? -1;
    const past = steps?.slice(0, chosen < 0 ? steps.length : chosen + 1) ?? [];
    const name = this.showFlow(machine, past, staysInside);
    if (steps) this.showTimeline(steps, chosen);

    const chart = machine.charts[name];
    const state = chart && !stale ? route.state : undefined;
    let details;
    if (state === '*') details = flowDetails(name, chart, closer());
    else if (state && Object.hasOwn(chart.states, state)) details = stateDetails(state, chart, () => this.chart.enter(route.state));
    else details = chosen >= 0 ? explain(steps[chosen]) : overview(name);
    const topic = JSON.stringify([route.tab, route.run, route.flow, route.scenario, route.state, route.step, name]);
    if (topic !== this.topic) this.details.scrollTop = 0;
    this.topic = topic;
    fill(this.details, details);
  }

  // showFlow draws the flow that the person has opened, or else the one that the last step left the run in.
  showFlow(machine, past, staysInside) {
    const runs = (flow, state) => machine.charts[flow]?.nodes.find(node => node.state === state)?.runs;
    const flowsAlong = states => states.reduce((flows, state) => [...flows, runs(flows.at(-1), state)], [machine.root]);
    const known = states => states.slice(0, flowsAlong(states).filter(Boolean).length - 1);
    const here = [];
    for (const part of past.at(-1)?.path ?? []) here.push(part.slice(flowsAlong(here).at(-1)?.length + 1));

    const isOver = past.at(-1)?.status === 'finished';
    const innerEnd = staysInside && isOver && past.at(-1).moves?.findLast(move => move.around.length === 1);
    if (innerEnd) here[1] = innerEnd.to;

    const running = this.running = known(innerEnd ? innerEnd.around : here.slice(0, -1));
    const around = this.around = route.inside ? known(route.inside.split('/').filter(Boolean)) : running;
    const isAlongRun = around.every((state, depth) => state === running[depth]);
    const trail = isAlongRun ? running : around, flows = flowsAlong(trail), name = flows[around.length];
    fill(this.crumbs, flows.map((flow, depth) => [
      depth > 0 && h('span.soft', '›'),
      button(depth > 0 && trail[depth - 1] !== flow ? `${trail[depth - 1]}: ${flow}` : flow,
        () => this.look(trail.slice(0, depth)),
        {kind: 'plain', 'aria-current': String(depth === around.length)}),
    ]));

    const marks = {visited: new Set(), taken: new Set(), latest: new Set(), current: isAlongRun && here[around.length], chosen: route.state, isOver};
    for (const step of past) {
      for (const move of step.moves ?? []) {
        if (move.flow !== name || move.around.join('/') !== around.join('/')) continue;
        marks.visited.add(move.to);
        marks.taken.add(move.edge);
        if (step === past.at(-1)) marks.latest.add(move.edge);
      }
    }
    this.chart.draw(`${machine.digest} ${name}`, machine.charts[name]);
    this.chart.mark(marks);
    return name;
  }

  showTimeline(steps, chosen) {
    const refusals = steps.filter(step => step.verdict === 'refused');
    const earlier = () => {
      const before = this.steps.filter(step => step.verdict === 'refused');
      this.chooseStep((before.findLast(step => step.seq < Number(route.step)) ?? before.at(-1)).seq);
    };
    fill(this.timelineBar, h('h3', count(steps.length, 'step')),
      refusals.length > 0 && button(`${refusals.length.toLocaleString('en')} refused`, earlier, {kind: 'plain', title: 'Go to the refusal before', 'data-key': 'refused'}),
      h('span.grow'),
      button('↑', () => this.walk(-1), {kind: 'plain', title: 'The step before (k)', 'aria-label': 'The step before'}),
      button('↓', () => this.walk(1), {kind: 'plain', title: 'The step after (j)', 'aria-label': 'The step after'}),
      button('Latest', () => this.chooseStep(), {kind: 'plain', title: 'Follow the last step (Esc)', 'aria-current': String(chosen < 0)}));
    // The list follows new steps only if its end was in sight.
    const list = this.timeline.element, atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    const story = JSON.stringify([route.tab, route.flow, route.scenario, this.subject, chosen < 0]);
    this.timeline.show(steps, chosen);
    if (chosen < 0 && (atEnd || story !== this.story)) {
      list.scrollTop = list.scrollHeight;
      this.timeline.paint();
    }
    this.story = story;
  }

  // walk chooses the step before or after. With none chosen, it begins at an end.
  walk(by) {
    if (this.steps && this.grid.isConnected) this.timeline.step(this.timeline.chosen < 0 && by < 0 ? Infinity : by);
  }

  // back drops the narrowest choice that the person has made.
  back() {
    if (route.state && this.grid.isConnected) this.look(this.around);
    else if (route.step || route.inside) adjust({step: undefined, inside: undefined});
  }

  // leave shows the flow around the one on show.
  leave() {
    if (this.around?.length > 0) this.look(this.around.slice(0, -1));
  }

  row(step) {
    const move = step.moves?.at(-1);
    return [
      h('span.when', step.time ? clock(step.time) : String(step.seq)),
      h('span.who.clip.' + (step.who === 'person' ? 'purple' : 'grey'), step.who),
      h('span.grow.clip', {title: step.title}, step.title),
      move && h('span.move.clip', {title: `${move.flow}.${move.to}`}, `→ ${move.to}`),
      step.notes && !step.verdict && badge('note', 'amber'),
      step.verdict && badge(step.verdict, verdictTone(step.verdict)),
    ];
  }
}
