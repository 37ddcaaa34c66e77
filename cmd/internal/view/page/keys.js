// The keys that work anywhere outside a field, and the dialog that lists them.

function listenToKeys() {
  const {board, sidebar, views} = app;
  // Each row has its keys, what they do, and whether they need a server.
  const keys = [
    [['1', '2', '3', '4'], 'Runs, Flows, Try it, Stats', key => openTab(Object.keys(views)[key - 1]), true],
    [['/'], 'Filter the list', () => sidebar.search(), true],
    [['j', 'k'], 'The step after, the step before', key => board.walk(key === 'j' ? 1 : -1)],
    [['Escape'], 'Close the details, and follow the last step', () => sidebar.leave() || board.back()],
    [['o'], 'Out to the flow around this one', () => board.leave()],
    [['+', '-', '0'], 'Zoom in, zoom out, fit the picture', key => board.chart.zoomBy({'+': 1.2, '-': 1 / 1.2}[key])],
    [['u'], 'Undo a step of a walk', () => views.try.undo(), true],
    [['t'], 'Light or dark', switchTheme],
    [['?'], 'These keys', () => byId('keys').showModal()],
  ].filter(([, , , needsServer]) => !needsServer || !boot.saved);

  byId('keys').append(h('h2', 'Keys'),
    h('dl.pairs', keys.map(([names, meaning]) => [h('dt', names.map(name => [h('kbd', name), ' '])), h('dd', meaning)])),
    h('p.soft', 'Tab reaches every state and button, and the arrows move in a list.'),
    h('p', button('Close', () => byId('keys').close())));
  byId('help').addEventListener('click', () => byId('keys').showModal());

  document.addEventListener('keydown', event => {
    if (event.ctrlKey || event.metaKey || event.altKey || byId('keys').open) return;
    if (event.target.matches('input, textarea, select')) {
      if (event.key !== 'Escape') return;
      event.target.blur();
      return sidebar.leave();
    }
    const [, , action] = keys.find(([names]) => names.includes(event.key)) ?? [];
    if (!action) return;
    event.preventDefault();
    action(event.key);
  });
}

// switchTheme overrides the system's choice. A browser may have no storage to remember it in.
function switchTheme() {
  const {dataset} = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
  try { localStorage.setItem('flowgate-theme', dataset.theme); } catch { /* It lasts until a reload. */ }
}

function restoreTheme() {
  byId('theme').addEventListener('click', switchTheme);
  try { document.documentElement.dataset.theme = localStorage.getItem('flowgate-theme') ?? ''; } catch { /* The system's choice holds. */ }
}
