// The page as a whole. The server joins all of these files into one script, and then calls start.
//
// Whenever the route, the pulse or an answer changes, render has the open view
// draw itself. A view says which answers it wants, and shows those that it has.

// pulseMillis leaves most of a second for a hook's step to be read and drawn.
const pulseMillis = 250;

const app = {pulse: undefined, lost: false, lastRoutes: {}};

function start() {
  readRoute();
  Object.assign(app, {
    board: new Board(), sidebar: new Sidebar(), catalog: new Answer('catalog', render),
    views: {runs: new RunsView(), flows: new FlowsView(), try: new TryView(), stats: new StatsView()},
  });
  byId('project').textContent = boot.project;
  restoreTheme();
  listenToKeys();
  addEventListener('popstate', () => { readRoute(); render(); });
  if (boot.saved) {
    app.pulse = {recent: []};
    render();
  } else {
    beat();
  }
}

// beat asks what has changed, for as long as the page is in sight.
async function beat() {
  if (!document.hidden || !app.pulse) {
    try {
      app.pulse = await ask('pulse');
      app.lost = false;
    } catch {
      app.lost = true;
    }
    // Some answers are wanted again as time passes.
    const seen = JSON.stringify([app.pulse, app.lost, Math.floor(Date.now() / 2000)]);
    if (seen !== app.seen) queueMicrotask(render);
    app.seen = seen;
  }
  setTimeout(beat, app.lost ? 3000 : pulseMillis);
}

function render() {
  if (!Object.hasOwn(app.views, route.tab)) route.tab = 'runs';
  app.lastRoutes[route.tab] = route;
  app.awaited = undefined;
  const names = {runs: 'Runs', flows: 'Flows', try: 'Try it', stats: 'Stats'};
  fill(byId('tabs'), !boot.saved && Object.entries(names).map(([tab, name]) => button(name, () => openTab(tab), {kind: 'plain', 'aria-current': String(tab === route.tab)})));
  fill(byId('link'), boot.saved ? `saved ${moment(boot.savedAt)}`
    : app.lost ? [h('span.dot.red'), h('span.clip', 'flowgate view has ended; this is as it last was')] : [h('span.dot.green'), 'live']);
  byId('drawer').hidden = Boolean(boot.saved);
  byId('side').hidden = byId('drawer').disabled = Boolean(boot.saved) || route.tab === 'stats';
  if (app.pulse) document.title = [app.views[route.tab].render(), boot.project, 'flowgate'].filter(Boolean).join(' · ');
}

// openTab goes back to where the person left a tab.
function openTab(tab) { open(app.lastRoutes[tab] ?? {tab}); }

// showMain leaves in place what is there already, with its focus and its scrolling.
function showMain(...parts) {
  const main = byId('main');
  if (parts.length !== main.children.length || parts.some((part, i) => !part.isEqualNode(main.children[i]))) main.replaceChildren(...parts);
}

// showWaiting keeps the last view for a moment, so that a quick answer makes nothing flash.
function showWaiting(answer) {
  if (answer.error) return showMain(empty('This cannot be shown', answer.error));
  app.awaited = answer;
  setTimeout(() => { if (app.awaited === answer) showMain(empty('', 'Loading…')); }, 400);
}
