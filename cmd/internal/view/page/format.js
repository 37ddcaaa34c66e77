// Numbers, times and outcomes in words.

function count(n, noun) { return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`; }

function clock(time) { return new Date(time).toLocaleTimeString([], {hourCycle: 'h23', hour: '2-digit', minute: '2-digit', second: '2-digit'}); }

// moment gives the time of day, and the date too unless it is today.
function moment(time) {
  const date = new Date(time), today = new Date();
  const day = date.toDateString() === today.toDateString() && !boot.saved ? {} : {month: 'short', day: 'numeric'};
  if (date.getFullYear() !== today.getFullYear() || boot.saved) day.year = 'numeric';
  return date.toLocaleString([], {...day, hourCycle: 'h23', hour: '2-digit', minute: '2-digit'});
}

function duration(millis) {
  const seconds = Math.round(millis / 1000), minutes = Math.floor(seconds / 60), hours = Math.floor(minutes / 60);
  if (millis < 1000) return `${Math.round(millis)} ms`;
  if (seconds < 60) return `${(millis / 1000).toFixed(1)} s`;
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} days`;
}

// standing gives a run's outcome, or else its status, with its colour.
function standing(run) {
  const word = run.outcome || run.status;
  const tone = {active: 'blue', paused: 'amber', pass: 'green', partial: 'amber', fail: 'red'}[word] ?? 'grey';
  return [word, tone];
}

// place turns a path such as [everyday.direct, direct.work] into "everyday › direct › work".
function place(path) {
  const names = path.flatMap(part => part.split(/\.(?=[^.]*$)/));
  return names.filter((name, i) => name !== names[i - 1]).join(' › ');
}

function verdictTone(verdict) { return ['refused', 'failed'].includes(verdict) ? 'red' : 'amber'; }

function position(pos) { return `${pos.file.replace('<built-in>/', 'built-in ')}:${pos.line}`; }
