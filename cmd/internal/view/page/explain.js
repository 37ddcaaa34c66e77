// The details of a state, a flow and a step, and of how things stand.

function closer() { return button('✕', () => app.board.back(), {kind: 'plain', title: 'Close (Esc)', 'aria-label': 'Close'}); }

function stateDetails(name, chart, enter) {
  const state = chart.states[name], node = chart.nodes.find(one => one.state === name);
  const stop = {block: 'The agent may not stop here until a way out is open.', go_on: 'A stop here is sent on to the next piece of work.', allow: 'The agent may stop here.'};
  return [
    h('div.stack',
      h('div.row', h('h2', name), node.outcome && badge(...standing(node)), h('span.grow'), node.runs && button(`Open ${node.runs} ›`, enter), closer()),
      h('p.soft', h('code', position(state.pos))),
      state.stop && words(stop[state.stop] ?? 'Whether the agent may stop here depends on the case.')),
    section('Instructions', passages(state.instructions)),
    levelDetails(state),
    chart.whole.policy && h('p', button('More limits hold in every state', () => adjust({state: '*'}))),
    section('YAML', state.yaml && source(state.yaml.split('\n'))),
  ];
}

function flowDetails(name, chart, ...controls) {
  return [
    h('div.stack', h('div.row', h('h2.grow', name), controls), h('p.soft', h('code', position(chart.whole.pos))), words(chart.description)),
    section('Parameters', cards(chart.params, param => [
      h('p', h('b', param.name), ' ', h('code.soft', param.required ? 'required' : param.default && `= ${param.default}`)), words(param.description, 'soft'),
    ])),
    levelDetails(chart.whole, ' in every state'),
    section('Rules', chart.whole.rules && chips(chart.whole.rules)),
    chart.whole.yaml && h('details', h('summary', 'YAML, with all that it extends'), source(chart.whole.yaml.trimEnd().split('\n'))),
  ];
}

function levelDetails(level, where = '') {
  return [
    section('Limits on the agent' + where, cards(level.policy, list => [
      h('b.toned.' + ({deny: 'red', confirm: 'amber'}[list.key] ?? 'green'), list.name),
      list.entries.length > 0 ? chips(list.entries) : h('span.soft', 'nothing'),
    ])),
    section('Transitions' + where, cards(level.transitions, way => [
      h('p.words', way.when, way.to && h('b', ` → ${way.to}`)),
      way.if && h('code.soft', `if ${way.if}`),
      way.require && h('code.soft', `require ${way.require.join(', ')}`),
    ])),
  ];
}

function chips(texts) { return h('div.chips', texts.map(text => h('code', text))); }

function passages(list) {
  return list?.map(passage => {
    const body = [words(passage.text), passages(passage.parts)];
    const condition = [passage.else && 'else', passage.if && `if ${passage.if}`].filter(Boolean).join(' ');
    return condition ? h('div.case.stack', h('code.soft', condition), body) : body;
  });
}

// source shows lines of a file. With first they are numbered, and decorate may give a line's element.
function source(lines, first, decorate = (line, number) => h('span', {'data-line': number}, line)) {
  return h('pre.source', {tabindex: 0}, lines.map((line, i) => decorate(line, first && first + i)));
}

function problemList(problems) {
  return problems?.map(problem => {
    const tone = problem.warning ? 'amber' : 'red';
    return h('section.problem.' + tone,
      h('p.words', badge(problem.warning ? 'warning' : 'error', tone), ' ', problem.message),
      h('code.soft', `${position(problem)}:${problem.col}`),
      problem.lines.some(Boolean) && source(problem.lines, problem.first, (line, number) => {
        if (number !== problem.line) return h('span', {'data-line': number}, line);
        const letters = [...line], [, culprit, rest] = letters.slice(problem.col - 1).join('').match(/^([\p{L}\p{N}_.-]+|.?)(.*)$/su);
        return h('span.marked', {'data-line': number}, letters.slice(0, problem.col - 1).join(''), h('mark', culprit), rest);
      }),
      words(problem.hint));
  });
}

// stepDetails has guards as undefined while they are being worked out.
function stepDetails(step, guards, more) {
  const {refusal} = step;
  const decided = refusal && [
    {name: 'state', value: place([refusal.place ?? ''])}, {name: 'condition', value: refusal.condition},
    {name: 'guard', value: refusal.guard !== refusal.condition && refusal.guard},
    {name: 'listed', value: refusal.entries?.join(', ')}, ...(refusal.values ?? []).map(value => ({name: 'value', value})),
    ...(refusal.breaches ?? []).map(breach => ({name: 'rule', value: breach.rule})),
  ].filter(row => row.name && row.value);
  return [
    h('div.stack',
      h('div.row', h('h2.grow', step.title), step.verdict && badge(step.verdict, verdictTone(step.verdict)), closer()),
      h('p.soft', [`Step ${step.seq}`, step.time && clock(step.time), step.who, place(step.path)].filter(Boolean).join(' · ')),
      words(step.text)),
    stepResult(step),
    section('Decided by', pairs(decided)),
    section('Conditions checked', guardList(guards)),
    section('Moves', step.moves?.map(move => h('p', h('span.soft', `${move.flow}: `), move.from ? `${move.from} → ` : 'begins in ', h('b', move.to)))),
    section('Commands and tests', pairs(step.evidence)),
    section('Actions', step.actions?.map(action => h('pre', action))),
    section('Values set', pairs(step.set)),
    more,
  ];
}

// stepResult is what came of a step, in the words that were said.
function stepResult(step) {
  return [
    step.failures?.map(failure => notice([failure.message, failure.want && `want: ${failure.want}`, failure.got && `got: ${failure.got}`].filter(Boolean).join('\n'), 'red')),
    step.reason && h('div.notice.stack.' + verdictTone(step.verdict), folded(step.reason)),
    step.notes?.map(note => notice(`Noted: ${note}`, 'amber')),
    step.warnings?.map(breach => notice(`The rule ${breach.rule} warned${breach.subject ? ` of ${breach.subject}` : ''}.`, 'amber')),
    section('Told the person', words(step.toPerson)),
    section('Told the agent', words(step.toAgent)),
  ];
}

function guardList(guards) {
  if (!guards) return h('p.soft', 'Working them out…');
  if (!guards.known) return h('p.soft', 'The simulator cannot play this step again from the journal, so only what was recorded is shown.');
  // The cases that did not apply are many, and seldom what one is looking for.
  const passedOver = check => check.key === 'if' && !check.held;
  return cards(guards.checks?.toSorted((a, b) => passedOver(a) - passedOver(b)), check => [
    h('div.row', {title: position(check.pos)}, badge(check.held ? 'met' : 'not met', check.held ? 'green' : passedOver(check) ? 'grey' : 'red'),
      h('code.grow', h('span.soft', `${check.key} `), check.expr)),
    folded(check.values, 'soft'),
  ]) || h('p.soft', 'This step had none.');
}

// folded shows the first lines of a text, and the rest, such as a test runner's output, on demand.
function folded(text, kind) {
  const lines = text?.trimEnd().split('\n') ?? [];
  if (lines.length <= 7) return words(text, kind);
  return [words(lines.slice(0, 3).join('\n'), kind), h('details', h('summary', count(lines.length - 3, 'more line')), source(lines.slice(3)))];
}

// exitList shows the ways out: first those to an end, and last those that a tool call takes in passing.
// If controls is given, it adds what takes a way.
function exitList(exits = [], machine, controls) {
  const ends = new Set(Object.values(machine.charts).flatMap(chart => chart.nodes).filter(node => node.outcome === 'pass').map(node => node.state));
  const inPassing = exit => exit.event.startsWith('hook.') && exit.event !== 'hook.stop' && exit.event !== 'hook.prompt' || exit.event === 'always';
  // A case behind an open one, or whose label alone says why it is shut, simply does not apply now.
  const isBeside = exit => exit.behind || exit.open === false && !exit.why && exit.label;
  const rank = exit => isBeside(exit) ? 3 : inPassing(exit) ? 2 : ends.has(exit.to) ? 0 : 1;
  const shown = exits.filter(exit => route.conditions || controls || !isBeside(exit)).sort((a, b) => rank(a) - rank(b));
  const said = new Set();
  const why = exit => {
    const text = route.conditions && exit.conditions || exit.why, isRepeat = text && said.has(text);
    said.add(text);
    return isRepeat ? 'For the reason above.' : text;
  };
  const hidden = exits.length - shown.length;
  const switchLabel = route.conditions ? 'Hide the conditions' : hidden > 0 ? `Show the conditions, and ${count(hidden, 'more way')} out` : 'Show the conditions';
  return [
    cards(shown, exit => h('div.row',
      exit.open === null ? badge('not checked', 'amber') : exit.open ? badge('open', 'green') : badge('shut', 'red'),
      h('div.grow.way',
        h('p.words', withCode(exit.how), exit.to && h('b', ` →\u00a0${exit.to}`),
          h('span.soft', exit.label ? ` ${exit.open ? 'when' : 'only when'} ${exit.label}` : exit.description && ` (${exit.description})`)),
        folded(why(exit), 'soft'), controls?.(exit)))),
    (hidden > 0 || exits.some(exit => exit.conditions)) &&
      h('p', button(switchLabel, () => adjust({conditions: route.conditions ? undefined : 'yes'}), {kind: 'plain', 'data-key': 'conditions'})),
  ];
}

// valueList leaves a module's vars, which have a second dot, to those who ask for the conditions.
function valueList(values) { return pairs(values?.filter(({name}) => route.conditions || name.split('.').length < 3)); }

function receiptDetails(receipt) {
  const more = (receipt.files ?? 0) - (receipt.paths?.length ?? 0);
  return [
    section('Receipt', h('h2', receipt.headline), receipt.notes?.map(note => notice(note, 'amber'))),
    section('Commits', pairs(receipt.commits?.map(commit => ({name: commit.sha.slice(0, 7), value: commit.subject})))),
    section('Files', receipt.paths?.map(path => h('code', path)), more > 0 && h('p.soft', `and ${more} more`)),
    section('Branch', receipt.branch && h('code', receipt.branch)),
  ];
}
