// Composer is the form with which a walk takes any step or learns a fact.
class Composer {
  constructor(act) {
    const path = {hint: 'its path'}, text = {hint: 'its text', long: true};
    const ids = list => list.split(/[\s,]+/).filter(Boolean);
    const file = (name, content) => ({[name]: content.endsWith('\n') ? content : content + '\n'});
    // Each kind gives a step as a scenario writes it, or else a line as `flowgate simulate -i` takes it.
    this.kinds = {
      write: {group: 'The agent', label: 'Write a file', fields: [path, text], step: (name, content) => ({write: file(name, content)})},
      stop: {group: 'The agent', label: 'Stop', fields: [], step: () => ({stop: {}})},
      shell: {group: 'The agent', label: 'Run a shell line', fields: [{hint: 'git push'}], step: shell => ({shell})},
      commit: {group: 'The agent', label: 'Commit', fields: [{hint: 'subject', value: 'feat: a change'}], step: commit => ({commit})},
      read: {group: 'The agent', label: 'Read a file', fields: [path], step: read => ({read})},
      remove: {group: 'The agent', label: 'Remove a file', fields: [path], step: name => ({write: {[name]: null}})},
      ask: {group: 'The agent', label: 'Ask the person', fields: [{hint: 'the question'}], step: question => ({ask: question})},
      subagent: {group: 'The agent', label: 'End a subagent', fields: [{hint: 'its type', value: 'executor'}], step: agent => ({stop: {}, agent})},
      prompt: {group: 'The person', label: 'Send a prompt', fields: [{hint: 'its text'}], step: prompt => ({prompt})},
      goto: {group: 'The person', label: 'Go to a state', fields: [{hint: 'its name'}], step: state => ({goto: state})},
      tests: {group: 'A fact', label: 'The tests give', fields: [{hint: 'tests that pass', value: 'TestOld', optional: true}, {hint: 'tests that fail', optional: true}],
        step: (passed, failed) => ({tests: {passed: ids(passed), failed: ids(failed)}})},
      command: {group: 'A fact', label: 'A command exits', fields: [{hint: 'its name', list: 'commands'}, {hint: 'exit code', value: '0'}],
        step: (name, code) => `command ${name} ${code}`},
      file: {group: 'A fact', label: 'A file has', fields: [path, text], step: (name, content) => ({files: file(name, content)})},
      line: {group: 'Anything else', label: 'A step in YAML', fields: [{hint: 'env: { CI: "1" }'}], step: line => line},
    };
    const kinds = Object.entries(this.kinds), groups = [...new Set(kinds.map(([, kind]) => kind.group))];
    this.select = h('select', {id: 'kind', 'aria-label': 'What happens next', onchange: () => this.showFields()},
      groups.map(label => h('optgroup', {label}, kinds.filter(([, kind]) => kind.group === label).map(([value, kind]) => h('option', {value}, kind.label)))));
    // Each kind keeps its own inputs, and so what was last typed in them.
    for (const [, kind] of kinds) kind.inputs = kind.fields.map(field => this.input(field));
    this.commands = h('datalist', {id: 'commands'});
    this.trouble = h('div', {role: 'alert'});
    this.form = h('form', {onsubmit: event => {
      event.preventDefault();
      const kind = this.kinds[this.select.value], step = kind.step(...kind.inputs.map(input => input.value));
      act(typeof step === 'string' ? step : JSON.stringify(step));
    }}, this.select, kinds.map(([, kind]) => kind.inputs), h('button.main', {id: 'act'}, 'Do it'));
    this.element = h('div.composer', this.trouble, this.form, this.commands);
    this.showFields();
  }

  input({hint, value, long, list, optional}) {
    const shared = {placeholder: hint, 'aria-label': hint, spellcheck: 'false'};
    if (!long) return h('input', {...shared, value, list, required: !optional});
    return h('textarea', {...shared, rows: 1, title: 'Shift-Enter breaks the line', onkeydown: event => {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.form.requestSubmit();
    }});
  }

  showFields() {
    for (const [name, kind] of Object.entries(this.kinds)) {
      for (const input of kind.inputs) input.hidden = input.disabled = name !== this.select.value;
    }
  }

  prepare(name) {
    this.select.value = name;
    this.showFields();
    this.kinds[name].inputs[0].focus();
  }

  show(commands, trouble) {
    fill(this.commands, commands.map(value => h('option', {value})));
    fill(this.trouble, notice(trouble, 'amber'));
    this.trouble.hidden = !trouble;
  }
}
