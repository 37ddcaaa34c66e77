// FlowsView draws a flow from its files, and again whenever one is saved.
class FlowsView {
  constructor() { this.flow = new Answer('flow', render); }

  render() {
    const catalog = readCatalog(), name = route.flow || firstFlow(catalog);
    if (!boot.saved) app.sidebar.show('flows', flowItems(catalog, 'flows'), item => item.route.flow === name, app.catalog.error);
    const flow = name && this.flow.want(name, {flow: name}, app.pulse.files);
    if (!flow) return showWaiting(name ? this.flow : app.catalog);

    // While the file has mistakes, the last picture stays, faded.
    if (flow.machine) this.drawn = {name, machine: flow.machine};
    if (this.drawn?.name !== name) return showProblems(name, flow.problems);
    const {machine} = this.drawn;
    app.board.show({
      machine, stale: !flow.machine,
      heading: h('div.row', h('h1', machine.root), problemBadge(flow.problems), h('span.soft.grow.clip', machine.charts[machine.root].description),
        !boot.saved && button('Try it', () => open({tab: 'try', flow: route.flow || firstFlow(app.catalog.value)}))),
      overview: shown => [problemList(flow.problems), flow.machine && flowDetails(shown, machine.charts[shown])],
    });
    return name;
  }
}

function readCatalog() { return boot.saved ? undefined : app.catalog.want('all', {}, app.pulse.files); }

function firstFlow(catalog) {
  const first = catalog?.flows[0];
  return first?.origin === 'built-in' && catalog.default || first?.name;
}

function flowItems(catalog, tab) {
  return (catalog?.flows ?? []).map(flow => ({
    title: flow.name, note: flow.errors ? count(flow.errors, 'error') : flow.description, hint: flow.description, tone: flow.errors && 'red',
    aside: flow.name === catalog.default ? 'default' : flow.origin === 'built-in' ? '' : flow.origin, route: {tab, flow: flow.name},
  }));
}

function problemBadge(problems = []) {
  const errors = problems.filter(problem => !problem.warning).length;
  return problems.length > 0 && (errors ? badge(count(errors, 'error'), 'red') : badge(count(problems.length, 'warning'), 'amber'));
}

// showProblems is for a file that has never been drawn.
function showProblems(name, problems) {
  showMain(h('div.heading', h('div.row', h('h1', name), problemBadge(problems), h('span.soft', 'It is drawn as soon as it is saved without them.'))),
    h('div.details', {id: 'details'}, problemList(problems)));
  return name;
}
