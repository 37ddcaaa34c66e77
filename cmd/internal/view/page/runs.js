// RunsView shows the project's runs, and follows one as it goes.
class RunsView {
  constructor() {
    Object.assign(this, {recent: [], rows: new Map(), items: [], readAt: 0});
    this.tasks = new Map();
    this.unknownTasks = new Set();
    this.readTasks = serial(() => this.loadTasks());
    this.list = new Answer('runs', render);
    this.guards = new Answer('guards', render);
    this.run = new Answer('run', render, values => this.load(values));
  }

  // load asks only for the steps that the page lacks.
  async load(values) {
    const had = this.run.value;
    const run = await ask('run', {...values, machine: had?.machine.digest, steps: had?.steps.length});
    return run.machine ? run : {...run, machine: had.machine, steps: had.steps.concat(run.steps)};
  }

  render() {
    const {recent, latest, unreadable} = app.pulse, id = route.run || latest;
    if (!boot.saved) this.showList(id, recent);
    if (!id && unreadable) return showMain(empty('A run cannot be read', unreadable));
    if (!id) return showMain(empty('No run yet', 'A run appears here as soon as an agent’s work moves one. To begin one now, send the prompt `flowgate start FLOW`.'));
    // The ways out of an open run also change with files that no hook hears of.
    const row = this.rows.get(id);
    const run = this.run.want(id, {run: id}, [row?.updated, row && isOpen(row) && Math.floor(Date.now() / 4000)]);
    if (!run) return showWaiting(this.run);
    const last = run.steps.at(-1);
    app.board.show({
      machine: run.machine, steps: run.steps, staysInside: run.default, subject: {run: id}, heading: this.heading(run),
      explain: step => stepDetails(step, step.guards ?? this.guardsOf(id, step)),
      overview: () => [
        notice(run.now.question && `The agent asks: ${run.now.question}`, 'purple'),
        !isOpen(run) && receiptDetails(run.receipt),
        isOpen(run) && last?.verdict && section('The last step', stepResult(last)),
        section('Ways out', exitList(run.now.exits, run.machine)),
        section('Instructions', words(run.now.instructions)),
        section('Progress', words(run.now.progress)),
        isOpen(run) && section('Notes for the receipt', run.receipt.notes?.map(note => notice(note, 'amber'))),
        isOpen(run) && section('Params and vars', valueList(run.now.values)),
      ],
    });
    return `${place(run.path.slice(-1))} · ${standing(run)[0]}`;
  }

  // taskOf is called for the rows in sight. An open run may yet get its first prompt, so it is asked about again.
  taskOf(run) {
    const known = this.tasks.get(run.id);
    if (!known?.task && known?.updated !== run.updated) {
      this.tasks.set(run.id, {updated: run.updated});
      this.unknownTasks.add(run.id);
      queueMicrotask(this.readTasks);
    }
    return known?.task;
  }

  async loadTasks() {
    // Of the rows that a fast scroll has passed, only the last are still in sight.
    const all = [...this.unknownTasks], ids = all.splice(-40);
    this.unknownTasks.clear();
    for (const id of all) this.tasks.delete(id);
    if (ids.length === 0) return;
    const found = await ask('tasks', {run: ids}).catch(() => ({}));
    for (const [id, task] of Object.entries(found ?? {})) this.tasks.set(id, {...this.tasks.get(id), task});
    render();
  }

  guardsOf(id, step) {
    const guards = this.guards.want(`${id} ${step.seq}`, {run: id, seq: step.seq, event: step.event});
    return this.guards.error ? {known: false} : guards;
  }

  // showList reads every run only if the pulses may have missed something: after a
  // time out of sight, or when a run has ended unseen. Now and then, too, for runs that were pruned.
  showList(id, recent) {
    const now = Date.now(), endedUnseen = this.recent.some(run => isOpen(run) && !recent.some(other => other.id === run.id));
    if (endedUnseen || now - this.shownAt > 10000 || now - this.readAt > 600000) this.readAt = now;
    const list = this.list.want('all', {}, this.readAt);
    if (list !== this.listed) this.rows = new Map(list?.runs.map(run => [run.id, run]));
    if (list !== this.listed || JSON.stringify(recent) !== JSON.stringify(this.recent)) {
      for (const run of recent) this.rows.set(run.id, run);
      this.items = [...this.rows.values()].map(run => this.item(run)).sort((a, b) => b.isOpen - a.isOpen || b.time - a.time);
    }
    Object.assign(this, {recent, listed: list, shownAt: now});
    app.sidebar.show('runs', this.items, item => item.route.run === id, list?.unreadable ?? this.list.error);
  }

  item(run) {
    const [word, tone] = standing(run);
    const note = [word, run.notes && count(run.notes, 'note'), isOpen(run) ? place(run.path.slice(-1)) : run.id].filter(Boolean).join(' · ');
    return {title: run.id, caption: () => this.taskOf(run), note, tone: run.notes && tone === 'green' ? 'amber' : tone,
      isOpen: isOpen(run), time: Date.parse(run.started), hint: place(run.path), route: {tab: 'runs', run: run.id}};
  }

  heading(run) {
    const facts = [run.id, run.host, `began ${moment(run.started)}`, duration(Date.parse(run.updated) - Date.parse(run.started)), run.waiting];
    return [
      h('div.row.wrap', h('h1', place(run.path)), badge(...standing(run)), run.notes && badge(count(run.notes, 'note'), 'amber'), h('span.soft.grow.clip', facts.filter(Boolean).join(' · ')),
        !boot.saved && button(route.run ? 'Follow the latest run' : 'Following the latest run', () => open({tab: 'runs', run: route.run ? undefined : app.pulse.latest}),
          {kind: route.run ? '' : 'plain', 'data-key': 'follow', 'aria-pressed': String(!route.run)})),
      run.task && h('p.clip', {title: run.task}, run.task),
      notice(run.notice, 'amber'),
      notice(app.pulse.unreadable, 'red'),
    ];
  }
}

function isOpen(run) { return run.status === 'active' || run.status === 'paused'; }
