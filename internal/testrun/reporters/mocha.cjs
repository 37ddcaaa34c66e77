// Loaded by `mocha --require`. It listens beside the project's own reporter,
// since Mocha takes only one.
const { appendFileSync } = require("fs");

const write = (event) => appendFileSync(__filename + ".jsonl", JSON.stringify(event) + "\n");

exports.mochaGlobalSetup = function () {
  const ended = (status) => (test) => {
    const titles = test.titlePath();
    // An error outside any test comes as a test with no file.
    const suite = test.type === "hook" || !test.file;
    write({ file: test.file, titles: suite ? titles.slice(0, -1) : titles, status, suite });
  };
  write({ run: "began" });
  this.on("pass", ended("passed"));
  this.on("fail", ended("failed"));
  this.on("pending", ended("skipped"));
  this.on("end", () => write({ run: "ended" }));
};
