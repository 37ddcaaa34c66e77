// A reporter for `node --test`: one JSON line for each test that ends. The
// built-in ones do not say which file a passing test is in.
import { resolve } from "node:path";

export default async function* (events) {
  const titles = [];
  // A file whose process exits with code 0 passes, even with tests still waiting.
  const waiting = new Map();
  const line = (event) => JSON.stringify(event) + "\n";
  yield line({ run: "began" });
  for await (const { type, data } of events) {
    const change = { "test:enqueue": 1, "test:pass": -1, "test:fail": -1 }[type];
    if (change && data.nesting === 0 && data.file && resolve(data.name) !== data.file) {
      waiting.set(data.file, (waiting.get(data.file) ?? 0) + change);
    }
    if (type === "test:start") {
      titles.length = data.nesting;
      titles.push(data.name);
    } else if (type === "test:pass" || type === "test:fail") {
      const excused = [data.skip, data.todo].some((mark) => mark !== undefined && mark !== false);
      yield line({
        file: data.file,
        titles: [...titles.slice(0, data.nesting), data.name],
        status: excused ? "skipped" : type === "test:pass" ? "passed" : "failed",
        suite: data.details?.type === "suite",
        cause: data.details?.error?.failureType,
      });
    }
  }
  for (const [file, count] of waiting) {
    if (count > 0) yield line({ file, suite: true, status: "failed", cause: "exited" });
  }
  yield line({ run: "ended" });
}
