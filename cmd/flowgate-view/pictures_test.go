package main

import (
	"context"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/flowgate/flowgate/flows"
)

var (
	shots  = flag.String("shots", "", "write a screenshot of each built-in and each view to this `folder`")
	readme = flag.Bool("readme", false, "write docs/view.png")
)

// overlaps lists the labels that touch another label or a state, or stick out of their box or the picture.
const overlaps = `(() => {
	const box = e => e.getBoundingClientRect(), found = [], slack = 1;
	const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
	const within = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
	const parts = [...document.querySelectorAll('.label rect, .node .box')];
	parts.forEach((a, i) => {
		if (!within(box(a), box(a.ownerSVGElement))) found.push(a.parentNode.textContent + ' leaves the picture');
		for (const b of parts.slice(0, i)) {
			if (meet(box(a), box(b))) found.push(a.parentNode.textContent + ' overlaps ' + b.parentNode.textContent);
		}
	});
	for (const text of document.querySelectorAll('.node text, .label text')) {
		if (!within(box(text), box(text.closest('.node, .label').querySelector('.box, .label > rect')))) found.push(text.textContent + ' leaves its box');
	}
	return parts.length > 0 ? found : ['nothing is drawn'];
})()`

func (b tab) wantNoOverlap(name string) {
	b.t.Helper()
	for _, fault := range evaluate[[]string](b, overlaps) {
		b.t.Errorf("%s: %s", name, fault)
	}
}

func labelsKeepApart(browser context.Context, t *testing.T) {
	files, _ := fs.Glob(flows.Builtin(), "*.yaml")
	p := newProject(t, map[string]string{".flowgate/flows/wide.yaml": `name: wide
initial: a
states:
  a:
    on:
      go: { label: "所有的测试都通过了而且没有任何遗漏 🎉🎉", to: b }
      up: { label: 'ЖЖЖ ШИРОКИЕ ЖЖЖ ЩЩЩ \N &amp; "q"', to: b_WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW }
      again: { label: once more, to: a }
  b: { final: pass }
  b_WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW: { final: fail }
`})
	b := openTab(browser, t, p.view("wide"))
	b.see("#choices .item", "Keep working until")
	for _, file := range append(files, "wide.yaml") {
		name := strings.TrimSuffix(file, ".yaml")
		evaluate[string](b, "location.hash = 'tab=flows&flow="+name+"'")
		b.until("document.querySelector('h1')?.textContent === '" + name + "'")
		b.wantNoOverlap(name)
		if *shots != "" {
			b.press("0")
			b.shoot("flow-" + name)
		}
	}
}

// shoot saves a screenshot if -shots asks for them.
func (b tab) shoot(name string) {
	b.t.Helper()
	if *shots != "" {
		_ = os.MkdirAll(*shots, 0o755) // Writing the file reports a failure.
		b.writeScreenshot(filepath.Join(*shots, name+".png"))
	}
}

func (b tab) writeScreenshot(file string) {
	b.t.Helper()
	b.do(chromedp.MouseEvent("mouseMoved", 0, 0))
	b.until("document.getAnimations().length === 0")
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(file, data, 0o644)
	}
	if err != nil {
		b.t.Fatal(err)
	}
}

// TestReadmePicture plays a few turns through the real hooks, with real tests.
func TestReadmePicture(t *testing.T) {
	if !*readme {
		t.Skip("-readme makes docs/view.png")
	}
	source := func(body string) string {
		return "package greeter\n\nfunc Greet(name string) string {\n" + body + "\n}\n"
	}
	test := func(name, given, want string) string {
		return "package greeter\n\nimport \"testing\"\n\nfunc " + name + "(t *testing.T) {\n\tif got := Greet(\"" + given + "\"); got != \"" + want + "\" {\n\t\tt.Errorf(\"got %q\", got)\n\t}\n}\n"
	}
	p := newProject(t, map[string]string{
		".flowgate/config.yaml": "default: everyday\n", "go.mod": "module greeter\n\ngo 1.21\n",
		"greet.go": source(`return "Hi!"`), "greet_test.go": test("TestNoName", "", "Hi!"),
	})
	cache, _ := os.UserCacheDir()
	p.env = append(p.env, "GOCACHE="+filepath.Join(cache, "go-build"))
	p.prompt("Say hello, not hi.")
	p.edit("greet.go", source(`return "Hello!"`))
	p.edit("greet_test.go", test("TestNoName", "", "Hello!"))
	p.stop()
	p.prompt("Make the greeting a constant.")
	p.edit("greet.go", source("const greeting = \"Hello!\"\nreturn greeting"))
	p.stop()
	p.must("git", "commit", "-qam", "feat: say hello")
	p.prompt("flowgate start tdd Greet people by name.")
	p.edit("greet.go", source(`return "Hello, " + name + "!"`))
	p.edit("name_test.go", test("TestName", "Ada", "Hello, Ada!"))
	p.edit("greet.go", source(`return "Hello, " + name + "!"`))
	p.stop()

	b := openTab(browser(t), t, p.view())
	b.see("#steps .item", "stops")
	b.see("#choices .item", "1 note")
	b.writeScreenshot("../../docs/view.png")
	if err := shrink("../../docs/view.png"); err != nil {
		t.Fatal(err)
	}
	b.click("#steps .item", "stops")
	b.see("#details .cards", "require")
	b.shoot("real-step")
	b.click("#choices .item", "1 note")
	b.see("#details", "Receipt")
	b.shoot("real-receipt")
}
