// The route is all that the person has chosen. It is kept in the address, so that
// a reload, a bookmark and the Back button work.
//
//   tab                  runs, flows, try or stats
//   run, flow, scenario  what is open; with no run, the latest is followed
//   step                 the chosen step; with none, the last is followed
//   inside               the states inside which the flow on show runs, as "/do/cycle"; with none, the step's
//   state                the chosen state, or "*" for the whole flow
//   conditions           set if the ways out are shown with their expressions
//   param, do            a walk's params and lines
//   days                 the period of the stats

let route = {};

function readRoute() {
  const query = new URLSearchParams(location.hash.slice(1));
  route = {...(query.has('tab') ? {} : boot.route), ...Object.fromEntries(query), param: query.getAll('param'), do: query.getAll('do')};
  if (boot.saved) Object.assign(route, boot.route);
}

// open goes to another subject, and adjust changes how this one is looked at.
function open(next) { setRoute({param: [], do: [], ...next}, 'pushState'); }

function adjust(change) { setRoute({...route, ...change}, 'replaceState'); }

function setRoute(next, method) {
  route = next;
  try {
    history[method](null, '', '#' + queryOf(route));
  } catch {
    // A browser may limit how often the address changes. The page works without it.
  }
  render();
}
