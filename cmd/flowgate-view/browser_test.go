package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is generous, since the machine may be busy.
const patience = 90 * time.Second

// browser starts a headless Chromium that lasts as long as the test.
func browser(t *testing.T) context.Context {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH; .ci/install-browser installs it")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-lcd-text", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Env("HOME="+t.TempDir(), "TZ=UTC"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	t.Cleanup(func() { _ = chromedp.Cancel(ctx); cancel(); release() })
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// tab is an open page. Anything that it writes to the console, as for an exception
// or a breach of its policy, fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openTab(browser context.Context, t *testing.T, address string) tab {
	t.Helper()
	ctx, cancel := context.WithCancel(browser)
	b, ended := tab{t, ctx}, make(chan struct{})
	b.do(chromedp.EmulateViewport(1440, 860))
	messages := chromedp.Console(ctx)
	go func() {
		defer close(ended)
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("the page's console: %v", message)
		}
	}()
	// The page goes before its server does.
	t.Cleanup(func() { b.do(chromedp.Navigate("about:blank")); cancel(); <-ended })
	b.do(chromedp.Navigate(address))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func evaluate[T any](b tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b tab) until(condition string) {
	b.t.Helper()
	for start := time.Now(); !evaluate[bool](b, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			b.t.Fatalf("never true: %s\nThe page reads:\n%s", condition, evaluate[string](b, "document.body.innerText"))
		}
	}
}

// holding is an expression for the first element that matches a selector and holds a text.
func holding(selector, text string) string {
	args, _ := json.Marshal([]string{selector, text})
	return fmt.Sprintf("(([selector, text]) => [...document.querySelectorAll(selector)].find(e => e.textContent.includes(text)))(%s)", args)
}

// see waits for such an element.
func (b tab) see(selector, text string) {
	b.t.Helper()
	b.until(holding(selector, text))
}

// click presses the mouse where the element is, so it fails for one that lies under another.
func (b tab) click(selector, text string) {
	b.t.Helper()
	b.see(selector, text)
	at := evaluate[[2]float64](b, "(e => { e.scrollIntoView({block: 'nearest'}); const r = e.getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2] })("+holding(selector, text)+")")
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (b tab) press(keys ...string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// isAt waits until the picture has the run in a state.
func (b tab) isAt(state string) {
	b.t.Helper()
	b.see(".node.current .name", state)
}
