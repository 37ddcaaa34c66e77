// TryView walks a flow in the simulator, or steps through a scenario. A walk is
// its lines in the route: the server plays them all afresh each time.
class TryView {
  constructor() {
    this.walk = new Answer('walk', render);
    this.scenario = new ScenarioView();
    this.composer = new Composer(line => this.act(line));
    this.queue = Promise.resolve();
  }

  render() {
    const catalog = readCatalog();
    this.name = route.scenario ? undefined : route.flow || firstFlow(catalog);
    const scenarios = (catalog?.scenarios ?? []).map(file => ({
      title: file.replace(/^\.flowgate\/scenarios\/|\.ya?ml$/g, ''), note: file, aside: 'scenario', route: {tab: 'try', scenario: file},
    }));
    if (!boot.saved) {
      app.sidebar.show('scenarios and flows', [...scenarios, ...flowItems(catalog, 'try')],
        item => item.route.flow === this.name && item.route.scenario === route.scenario, app.catalog.error);
    }
    if (route.scenario) return this.scenario.render();

    const walk = this.name && this.walk.want(this.name, this.values(route.do), app.pulse.files);
    if (!walk) return showWaiting(this.name ? this.walk : app.catalog);
    if (!walk.machine) return showProblems(this.name, walk.problems);
    const last = walk.steps.at(-1);
    this.composer.show(walk.commands ?? [], this.rejected?.route === route ? this.rejected.why : walk.rejected);
    app.board.show({
      machine: walk.machine, steps: walk.steps, below: this.composer.element, subject: {flow: this.name},
      heading: h('div.row.wrap', h('h1', place(last?.path ?? []) || walk.machine.root), last?.status && badge(...standing({status: last.status, outcome: walk.outcome})),
        h('span.soft.grow.clip', 'A made-up project: nothing is run or changed.'),
        button('Undo', () => this.undo(), {disabled: route.do.length === 0, title: 'Take back the last step (u)'}),
        button('Start over', () => this.go([]), {disabled: route.do.length === 0}),
        button('Download scenario', () => this.download(), {disabled: !walk.scenario || Boolean(walk.needs)})),
      explain: step => stepDetails(step, step.guards),
      overview: () => [
        walk.needs && section('Before the run can begin', walk.needs.map(need => words(need)),
          h('p.row.wrap', button('Let the tests pass', () => this.act('tests passed TestOld'), {kind: 'main'}), button('Set another fact…', () => this.composer.prepare('tests')))),
        last && stepResult({...last, toAgent: undefined}),
        section('Ways out', exitList(walk.now.exits, walk.machine, exit => this.exitForm(exit))),
        section('Told the agent', words(last?.toAgent)),
        section('Receipt', words(walk.now.progress)),
        section('Params and vars', valueList(walk.now.values)),
        this.paramsForm(walk.machine.charts[walk.machine.root].params, !last),
      ],
    });
    return `try ${this.name}`;
  }

  values(lines) { return {flow: this.name, param: route.param, do: lines}; }

  go(lines, param = route.param) { open({tab: 'try', flow: this.name, param, do: lines}); }

  undo() { if (route.tab === 'try' && route.do.length > 0) this.go(route.do.slice(0, -1)); }

  // act adds a line to the walk if the simulator can play it. Quick clicks wait their turn.
  act(line) {
    this.queue = this.queue.then(async () => {
      const from = route;
      let lines = [...route.do, line], walk = await ask('walk', this.values(lines));
      // An edit of the flow may have cut the walk short, and it goes on from there.
      if (walk.played < route.do.length) walk = await ask('walk', this.values(lines = [...route.do.slice(0, walk.played), line]));
      if (route !== from) return;
      if (walk.rejected) throw new Error(walk.rejected);
      this.go(lines);
    }).catch(error => {
      this.rejected = {route, why: error.message};
      render();
    });
  }

  exitForm(exit) {
    if (exit.event === 'always') return undefined;
    const prepared = {'hook.before_tool': 'write', 'hook.after_tool': 'write', 'hook.prompt': 'prompt', 'hook.subagent_stop': 'subagent'}[exit.event];
    const key = {'data-key': `${exit.event} ${exit.to}`};
    if (prepared) return h('p', button(this.composer.kinds[prepared].label + '…', () => this.composer.prepare(prepared), key));
    const verb = exit.sender === 'person' ? 'approve' : 'fire';
    const label = exit.sender ? `${exit.sender === 'person' ? 'Say' : 'Fire'} ${exit.event}` : exit.event === 'hook.stop' ? 'Stop' : `Send ${exit.event}`;
    return fieldsForm(exit.fields ?? [], label, key, data => {
      if (!exit.sender) this.act(exit.event);
      else this.act(JSON.stringify({[verb]: Object.keys(data).length > 0 ? {event: exit.event, data} : exit.event}));
    });
  }

  paramsForm(params, needed) {
    const given = Object.fromEntries(route.param.map(assignment => assignment.split(/=(.*)/s)));
    return params && h('details', {open: needed}, h('summary', 'Start with other params'),
      fieldsForm(params.map(param => ({...param, value: given[param.name]})), 'Start', {},
        data => this.go([], Object.entries(data).map(([name, value]) => `${name}=${value}`))));
  }

  download() {
    const {scenario, machine} = this.walk.value, address = URL.createObjectURL(new Blob([scenario], {type: 'text/yaml'}));
    h('a', {href: address, download: `${machine.root}-walk.yaml`}).click();
    setTimeout(() => URL.revokeObjectURL(address), 60000);
  }
}

// fieldsForm asks for params or an event's data, and gives those that were filled in.
function fieldsForm(fields, label, attributes, submit) {
  const inputs = fields.map(field => field.values?.length > 0
    ? h('select', [field.required ? undefined : '', ...field.values].filter(value => value !== undefined)
      .map(value => h('option', {value, selected: value === field.value}, value || `default: ${field.default}`)))
    : h('input', {value: field.value, placeholder: field.required ? 'required' : field.default, required: field.required}));
  const onsubmit = event => {
    event.preventDefault();
    submit(Object.fromEntries(fields.map((field, i) => [field.name, inputs[i].value]).filter(([, value]) => value !== '')));
  };
  return h('form.stack', {onsubmit},
    fields.length > 0 && h('div.fields', fields.map((field, i) => h('label', {title: field.description}, h('span.soft', field.name), inputs[i]))),
    h('p', h('button', attributes, label)));
}
