<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0" failures="1" skipped="1" tests="3" time="0.051" timestamp="2026-12-25T11:50:37.545743" hostname="host"><testcase classname="test_calc.T" name="test_bad" time="0.001"><failure message="AssertionError: no">self = &lt;test_calc.T testMethod=test_bad&gt;

&gt;   def test_bad(self): self.fail("no")
E   AssertionError: no

test_calc.py:4: AssertionError</failure></testcase><testcase classname="test_calc.T" name="test_good" time="0.001" /><testcase classname="test_calc.T" name="test_later" time="0.001"><skipped type="pytest.skip" message="soon">/project/test_calc.py:5: soon</skipped></testcase></testsuite></testsuites>