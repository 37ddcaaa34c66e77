// gateWords has plain words for the refusals that no flow or rule has named.
const gateWords = {
  '(blocked)': 'No way out was open', '(error)': 'A condition or an action failed',
  persons_command: 'A command that is the person’s', state_write: 'A write to flowgate’s records', state_erase: 'A command that would erase flowgate’s records',
  process_edit: 'A change to the flows or rules', unreadable: 'A command too long to judge', unknown_event: 'An event that the state does not take',
  no_transition: 'An event with no case that applies', persons_event: 'An event that is the person’s', main_agents_event: 'An event that is the main agent’s',
  missing_data: 'An event without its fields', not_waiting: 'An approval that nothing waited for', inactive: 'An event for a run that is paused or over',
};

// StatsView shows what `flowgate stats` counts.
class StatsView {
  constructor() {
    this.stats = new Answer('stats', render);
    this.heading = h('div.heading');
    this.sheet = h('div');
    this.element = h('div.stats', {tabindex: 0}, this.sheet);
  }

  render() {
    const days = route.days ?? '7';
    // Counting looks at every journal, so steps of open runs are taken in only now and then.
    const stats = this.stats.want('all', {days}, [app.pulse.recent.map(run => run.id + run.status), Math.floor(Date.now() / 15000)]);
    if (!stats) return showWaiting(this.stats);
    showMain(this.heading, this.element);
    const periods = {'1': '24 hours', '7': '7 days', '30': '30 days', all: 'All time'};
    fill(this.heading, h('div.row.wrap', h('h1.grow', 'Stats'),
      Object.entries(periods).map(([value, label]) => button(label, () => adjust({days: value}), {kind: 'plain', 'aria-current': String(value === days)}))));
    fill(this.sheet, notice(stats.unreadable, 'amber'), this.tiles(stats), this.tables(stats));
    return 'stats';
  }

  tiles({runs, gates, overrides, waited}) {
    const sum = (rows, name) => rows.reduce((total, row) => total + row[name], 0).toLocaleString('en');
    const tile = (figure, label) => h('div', label, h('b', figure));
    return h('div.tiles', tile(runs.total.toLocaleString('en'), 'Runs'), tile(runs.pass.toLocaleString('en'), 'Passed with no note'),
      tile(sum(gates, 'refused'), 'Refusals'), tile(sum(overrides, 'count'), 'Overrides'), tile(duration(waited.total_ms), 'Waited for commands'));
  }

  tables(stats) {
    const outcomes = {pass: 'green', pass_with_notes: 'green', partial: 'amber', fail: 'red', aborted: 'grey', open: 'blue'};
    const shares = flow => h('div.shares', Object.entries(outcomes).map(([name, tone]) =>
      flow[name] > 0 && h('span.' + tone, {style: {flexGrow: flow[name], opacity: name === 'pass_with_notes' ? 0.5 : 1}})));
    const kinds = {policy: 'limit', engine: 'by flowgate itself'};
    const gateName = gate => [gateWords[gate.name] ?? gate.name, ' ', h('span.soft', [kinds[gate.kind] ?? gate.kind, gate.place && place([gate.place])].filter(Boolean).join(' in '))];
    return [
      this.table('Runs', ['Flow', '', 'Pass', 'With notes', 'Partial', 'Fail', 'Aborted', 'Open'],
        stats.flows.map(flow => [flow.flow, shares(flow), ...Object.keys(outcomes).map(name => flow[name])])),
      this.table('What held the agent', ['Rule or guard', 'Refused', 'Asked the person', 'Warned', 'Let through', 'Overridden'],
        stats.gates.map(gate => [gateName(gate), gate.refused, gate.asked, gate.warned, gate.let_through, gate.overridden])),
      h('div.halves',
        this.table('Notes on receipts', ['Note', 'Runs'], stats.notes.map(note => [note.name, note.count])),
        this.table('Overrides', ['By the person', 'Times'], stats.overrides.map(override => [override.name, override.count]))),
      this.table('Time that the agent waited', ['Command', 'Times', 'Median', 'Longest', 'Total'],
        stats.waits.map(wait => [wait.command, wait.count, duration(wait.median_ms), duration(wait.longest_ms), duration(wait.total_ms)])),
    ];
  }

  table(title, headings, rows) {
    const cell = value => value === 0 ? h('td.soft', '·') : h('td', typeof value === 'number' ? value.toLocaleString('en') : value);
    return section(title, rows.length === 0 ? h('p.soft', 'None in this period.')
      : h('table', h('thead', h('tr', headings.map(heading => h('th', heading)))), h('tbody', rows.map(row => h('tr', row.map(cell))))));
  }
}
