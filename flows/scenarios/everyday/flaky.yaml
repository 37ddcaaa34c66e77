version: 1
flow: everyday
as_default: true
description: A new failure is flaky only if it passes alone, and then in a second whole run.
tests: { passed: [TestAdd, TestPort] }
steps:
  - write: { calc.go: sum }
  - tests: { passed: [TestAdd], failed: [TestPort], named: { TestPort: passed } }
    stop: {}
    expect: { refused: true, says: "Mend what fails: TestPort" }
  - write: { calc.go: add }
  - tests: { passed: [TestAdd], failed: [TestPort], named: { TestPort: passed }, again: { passed: [TestAdd, TestPort] } }
    stop: {}
    expect: { outcome: pass, notifies: "Flaky: TestPort" }
