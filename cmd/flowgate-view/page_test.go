package main

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/flowgate/flowgate/internal/testsize"
)

// TestPage has its cases take turns in one tab, since each new one costs a process.
func TestPage(t *testing.T) {
	t.Parallel()
	if *shots == "" {
		testsize.OnlyFull(t, "it drives a real browser")
	}
	chromium := browser(t)
	for _, one := range []struct {
		name string
		test func(context.Context, *testing.T)
	}{
		{"a run is followed as hooks move it", aRunIsFollowed},
		{"a default run keeps to the flow that did the work", aDefaultRunIsToldPlainly},
		{"a flow is redrawn when it is saved", aFlowIsRedrawn},
		{"a walk is undone and downloaded", aWalkIsDownloaded},
		{"a scenario is stepped through", aScenarioIsSteppedThrough},
		{"a saved page needs no server", aSavedPageNeedsNoServer},
		{"markup stays text", markupStaysText},
		{"keys alone do at half a screen", keysAloneDo},
		{"long lists draw only what is in sight", longListsAreLight},
		{"labels keep apart", labelsKeepApart},
	} {
		t.Run(one.name, func(t *testing.T) { one.test(chromium, t) })
	}
}

func aRunIsFollowed(browser context.Context, t *testing.T) {
	p := newProject(t, shipFiles())
	b := openTab(browser, t, p.view())
	b.see("h2", "No run yet")

	p.prompt("flowgate start ship")
	b.isAt("work")
	b.see("#details li:has(.badge.red)", "The list is not finished.")
	b.see("#details li:has(.badge.amber)", "flowgate fire lint")
	p.stop()
	b.see("#steps .item", "refused")
	b.shoot("run")

	// With the page's clock stopped, nothing is asked again for being old. So only a pulse can move the picture.
	evaluate[int](b, "(now => (Date.now = () => now, 0))(Date.now())")
	if millis := evaluate[int](b, "pulseMillis"); millis > 500 {
		t.Errorf("a pulse every %d ms cannot show a hook within a second", millis)
	}
	p.edit("TODO.md", "- [x] parser\n")
	p.stop()
	moved := time.Now()
	b.isAt("waiting")
	t.Logf("the picture moved %v after the hook", time.Since(moved))

	// The flow around has the way that was taken, and the nested one opens again from it.
	b.click(".crumbs button", "ship")
	b.isAt("check")
	b.see(".node.visited", "work")
	b.see(".label.taken", "all is ticked")
	b.see(".label:not(.taken)", "it passes")
	b.click(".opener", "review")
	b.isAt("waiting")

	// A chosen step has the picture as it was then, and the values of guards that failed or held.
	b.click("#steps .item", "refused")
	b.isAt("work")
	b.see("#details li:has(.badge.red)", "require ticked")
	b.see("#details", "parser")
	b.shoot("run-step")
	b.click("#steps .item", "→ waiting")
	b.see("#details li:has(.badge.green)", "require ticked")

	p.prompt("flowgate approve")
	b.click("button", "Latest")
	b.isAt("done")
	b.see(".label.taken", "it passes")
	b.see(".label:not(.taken)", "skip")
	b.see("#details h2", "pass, with 1 note")
	b.see("#details .notice", "The person approved.")
	b.see("#choices .item", "pass · 1 note")

	b.click("#tabs button", "Stats")
	b.see("td", "ticked guard in ship › work")
	b.shoot("stats")

	b.click("#tabs button", "Runs")
	b.click("button", "Follow the latest run")
	journal, _ := p.journal("ship")
	if err := os.WriteFile(journal, []byte("damaged\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	b.see("#main", "restore the file")
}

func aDefaultRunIsToldPlainly(browser context.Context, t *testing.T) {
	p := newProject(t, map[string]string{
		".flowgate/config.yaml": "default: everyday\ncommands: { test: 'true' }\n",
		".flowgate/rules.yaml":  "rules:\n  signed: { when: '*.py', require: 'exists(\"SIGNED\")' }\n",
	})
	p.prompt("Add a greeting.")
	p.edit("greet.py", "print(1)\n")
	p.stop()
	b := openTab(browser, t, p.view())
	b.see("#choices .item b", "Add a greeting.")
	b.see("h1", "everyday › direct › work")
	b.see(".heading", "Claude Code")
	b.see("#steps .item", "is about to write")
	b.see("#details li:has(.badge.red)", "did not keep to: signed")
	b.shoot("default-refused")
	p.edit("SIGNED", "yes\n")
	p.stop()
	b.see("#details", "Receipt")
	b.see(".crumbs [aria-current=true]", "direct")
	b.see(".node.current.final", "")
	b.shoot("default-ended")
	b.click(".crumbs button", "everyday")
	b.isAt("done")
}

func aFlowIsRedrawn(browser context.Context, t *testing.T) {
	const file = ".flowgate/flows/ship.yaml"
	p := newProject(t, shipFiles())
	b := openTab(browser, t, p.view("ship"))
	b.click(".node .name", "work")
	b.see("#details p", "Work through TODO.md.")
	b.see("#details li:has(.chips)", "Refuses these commands")
	b.see("#details .chips", "git push")
	b.see("#details .source", "deny:")
	if yaml := evaluate[string](b, "document.querySelector('#details .source').innerText"); !strings.HasPrefix(yaml, "work:") || strings.Contains(yaml, "review") {
		t.Errorf("the YAML is not that of the state:\n%s", yaml)
	}
	b.shoot("flow-state")

	p.save(file, strings.Replace(shipFiles()[file], "flow.pass: done", "flow.pass: dnoe", 1))
	b.see(".problem .marked[data-line='17'] mark", "dnoe")
	b.see(".problem", `did you mean "done"?`)
	b.see(".canvas.stale", "all is ticked")
	b.see("#choices .item", "1 error")
	b.shoot("flow-mistake")

	// As an editor on Windows saves it.
	p.save(file, "\ufeff"+strings.NewReplacer("all is ticked", "nothing is left", "\n", "\r\n").Replace(shipFiles()[file]))
	b.see(".canvas:not(.stale) .label", "nothing is left")
}

func aWalkIsDownloaded(browser context.Context, t *testing.T) {
	p := newProject(t, shipFiles())
	b := openTab(browser, t, p.view("ship"))
	b.click(".heading button", "Try it")
	b.click("#details button", "Stop")
	b.see("#details .notice", "The list is not finished.")

	// A step that lacks a fact is not kept, and says which.
	b.click("#details button", "Fire lint")
	b.see(".composer .notice", `command("lint") has no answer`)
	b.do(chromedp.Focus(chromedp.CSS("#kind")))
	b.press("A c", kb.Tab, "lint", kb.Enter)
	b.see("#steps .item", "lint exits 0")
	b.shoot("walk")
	b.click("#details button", "Fire lint")
	b.isAt("waiting")

	b.click("button", "Undo")
	b.isAt("work")
	b.do(chromedp.Focus(chromedp.CSS("#kind")))
	b.press("Wr", kb.Tab, "TODO.md", kb.Tab, `- [x] "a": {b} \n é`, kb.Enter)
	b.see("#steps .item", "write TODO.md")
	b.click("#details button", "Stop")
	b.click("#details button", "Say approve")
	b.isAt("done")

	downloads := t.TempDir()
	if _, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads}); err != nil {
		t.Fatal(err)
	}
	b.click("button", "Download scenario")
	file := filepath.Join(downloads, "ship-walk.yaml")
	var saved []byte
	for start := time.Now(); len(saved) == 0 && time.Since(start) < patience; time.Sleep(10 * time.Millisecond) {
		saved, _ = os.ReadFile(file)
	}
	if played := p.must("flowgate", "simulate", file); !strings.Contains(played, "ship.check -> done") || strings.Contains(string(saved), "fire: lint") {
		t.Errorf("the scenario is not the walk:\n%s\n%s", saved, played)
	}

	// Some flows cannot begin without a fact, or a param.
	b.do(chromedp.EmulateViewport(1440, 1300))
	b.click("#choices .item", "tdd")
	b.click("#details button", "Let the tests pass")
	b.isAt("red")
	b.click("#choices .item", "kiro")
	b.click("#details label span", "spec")
	b.press("login", kb.Enter)
	b.isAt("requirements")
}

func aScenarioIsSteppedThrough(browser context.Context, t *testing.T) {
	const file = ".flowgate/scenarios/honest.yaml"
	p := newProject(t, shipFiles())
	b := openTab(browser, t, p.view(file))
	b.see(".heading", "passes")
	b.click("button", "Step through")
	b.isAt("work")
	b.press("j")
	b.see("#details li:has(.badge.red)", "require ticked")
	b.see("#details .source", "expect: { refused: true }")
	b.shoot("scenario")
	b.press("jj")
	b.isAt("waiting")

	b.press(kb.Escape)
	p.save(file, strings.Replace(shipFiles()[file], "refused: true", "refused: false", 1))
	b.see("#details .marked[data-line='7']", "refused: false")
	b.see("#details", "2 steps after it did not play")
}

// saved writes a page with --out, and opens it.
func (p *project) saved(browser context.Context, args ...string) tab {
	p.t.Helper()
	file := filepath.Join(p.t.TempDir(), "new", "page.html")
	p.must("flowgate", append([]string{"view", "--out", file}, args...)...)
	return openTab(browser, p.t, (&url.URL{Scheme: "file", Path: file}).String())
}

func aSavedPageNeedsNoServer(browser context.Context, t *testing.T) {
	p := newProject(t, shipFiles())
	p.prompt("flowgate start ship")
	p.edit("TODO.md", "- [x] parser\n")
	p.stop()
	p.prompt("flowgate approve")

	b := p.saved(browser)
	b.isAt("done")
	b.see("#details", "The person approved.")
	b.shoot("saved")
	b.click("#steps .item", "stops")
	b.isAt("waiting")
	b.see("#details li:has(.badge.green)", "require ticked")
	if loaded := evaluate[int](b, "performance.getEntriesByType('resource').length"); loaded > 0 {
		t.Errorf("the page loaded %d other files", loaded)
	}

	b = p.saved(browser, "ship")
	b.click(".opener", "review")
	b.click(".node .name", "waiting")
	b.see("#details .source", "The person approved.")

	b = p.saved(browser, ".flowgate/scenarios/honest.yaml")
	b.click("#steps .item", "refused")
	b.see("#details", "The list is not finished.")
}

func markupStaysText(browser context.Context, t *testing.T) {
	const markup = `</script><img src=x onerror=alert(1)><i id=planted>{{script}}</i><!--`
	files := shipFiles()
	files["TODO.md"] = "- [ ] " + markup + "\n"
	files[".flowgate/flows/ship.yaml"] = strings.Replace(files[".flowgate/flows/ship.yaml"], "all is ticked", `"<i id=planted>&lt;</i>"`, 1)
	p := newProject(t, files)
	p.prompt("flowgate start ship")
	p.prompt("Mind " + markup)
	p.stop()
	for _, open := range []func() tab{func() tab { return openTab(browser, t, p.view()) }, func() tab { return p.saved(browser) }} {
		b := open()
		b.see("#details li", markup)
		b.see("#steps .item", "Mind "+markup)
		b.see(".label", "<i id=planted>&lt;</i>")
		if evaluate[bool](b, "Boolean(document.querySelector('#planted, img'))") {
			t.Error("text became an element")
		}
	}
}

func keysAloneDo(browser context.Context, t *testing.T) {
	const background = "getComputedStyle(document.body).backgroundColor"
	p := newProject(t, shipFiles())
	p.prompt("flowgate start ship")
	p.stop()
	b := openTab(browser, t, p.view())
	b.do(chromedp.EmulateViewport(720, 860))
	b.isAt("work")
	b.press("k")
	b.see("#details h2", "stops")
	for _, pane := range []string{".canvas", "#steps", "#details"} {
		b.until("(r => r.width > 300 && r.height > 200 && r.right <= innerWidth && r.bottom <= innerHeight)(document.querySelector('" + pane + "').getBoundingClientRect())")
	}
	light := evaluate[string](b, background)
	if b.press("t"); evaluate[string](b, background) == light {
		t.Errorf("the page stayed %s", light)
	}
	b.shoot("half-dark")

	b.press("2")
	b.see("#choices .item", "checklist")
	b.press("/", kb.Backspace, "tick the list then", kb.Enter)
	b.see("h1", "ship")
	for tabs := 0; evaluate[string](b, "document.activeElement.ariaLabel ?? ''") != "Open review, inside check"; tabs++ {
		if b.press(kb.Tab); tabs > 30 {
			t.Fatal("Tab never reaches the nested flow")
		}
	}
	b.press(kb.Enter, kb.Enter)
	b.see("#details h2", "waiting")
	b.press("o")
	b.see(".node", "check")
}
