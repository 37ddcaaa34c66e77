// A reporter for `node --test`: one JSON line for each test that ends. The
// built-in ones do not say which file a passing test is in.
export default async function* (events) {
  const titles = [];
  for await (const { type, data } of events) {
    if (type === "test:start") {
      titles.length = data.nesting;
      titles.push(data.name);
    } else if (type === "test:pass" || type === "test:fail") {
      const excused = [data.skip, data.todo].some((mark) => mark !== undefined && mark !== false);
      yield JSON.stringify({
        file: data.file,
        titles: [...titles.slice(0, data.nesting), data.name],
        status: excused ? "skipped" : type === "test:pass" ? "passed" : "failed",
        suite: data.details?.type === "suite",
        cause: data.details?.error?.failureType,
      }) + "\n";
    }
  }
}
