// Asking the server, or else the answers that a saved page came with.

const boot = JSON.parse(byId('boot').textContent);

// Unreachable is a question that got no answer at all.
class Unreachable extends Error {}

function queryOf(values) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) {
    for (const one of [value].flat()) if (one !== undefined && one !== '') query.append(name, one);
  }
  return query;
}

async function ask(question, values = {}) {
  const reply = boot.saved ? boot.saved[question] : await fetch(`${question}?${queryOf(values)}`)
    .then(response => response.json())
    .catch(() => { throw new Unreachable('flowgate view has ended. Start it again, and open the address that it prints.'); });
  if (reply.error) throw new Error(reply.error);
  return reply.answer;
}

// serial wraps slow work so that it never runs twice at once. A call that comes
// meanwhile has it run once more, for whatever is wanted by then.
function serial(work) {
  let running = false, again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) { again = false; await work(); }
    } finally {
      running = false;
    }
  };
}

// Answer keeps the answer to one question, and asks again when the values or the version change.
class Answer {
  constructor(question, onChange, load = values => ask(question, values)) {
    this.refresh = serial(async () => {
      const {values, subject} = this;
      let value, error;
      try { value = await load(values); } catch (failure) { error = failure; }
      // What was last seen stays on show while there is no server.
      if (subject !== this.subject || error instanceof Unreachable && this.value) return;
      Object.assign(this, {value, error: error?.message});
      onChange();
    });
  }

  // want forgets the present answer only if the subject is another.
  want(subject, values, version) {
    const asked = JSON.stringify([values, version, app.lost]);
    if (subject !== this.subject) this.value = this.error = undefined;
    else if (asked === this.asked) return this.value;
    Object.assign(this, {subject, values, asked});
    this.refresh();
    return this.value;
  }
}
