// ScenarioView steps through a scenario's file, and plays it again whenever that or its flow is saved.
class ScenarioView {
  constructor() { this.scenario = new Answer('scenario', render); }

  render() {
    const name = route.scenario, played = this.scenario.want(name, {scenario: name}, app.pulse.files);
    if (!played) return showWaiting(this.scenario);
    if (!played.machine) return showProblems(name, played.problems);
    const {steps, lines, starts} = played, last = steps.at(-1), unreached = starts.length + 1 - steps.length;
    // The first step is the start, which all that comes before the list of steps describes.
    const written = step => {
      const first = starts[step.seq - 2] ?? 1, end = Math.max(starts[step.seq - 1] ?? lines.length + 1, first + 1);
      return source(lines.slice(first - 1, end - 1), first);
    };
    app.board.show({
      machine: played.machine, steps, subject: {scenario: name},
      heading: [
        h('div.row.wrap', h('h1', name.split('/').at(-1)), played.passed ? badge('passes', 'green') : badge('fails', 'red'), h('span.soft.grow.clip', name),
          button('Step through', () => app.board.chooseStep(1))),
        words(played.description),
      ],
      explain: step => stepDetails(step, step.guards, section('As written', written(step))),
      overview: () => [
        !played.passed && section(`Step ${last.seq} fails`, stepResult({failures: last.failures}), unreached > 0 && h('p.soft', `${count(unreached, 'step')} after it did not play.`)),
        section('The scenario', source(lines, 1, (line, number) =>
          h('span.' + (last.failures?.some(failure => failure.pos.line === number) ? 'marked.red' : ''), {'data-line': number}, line))),
      ],
    });
    return name;
  }
}
