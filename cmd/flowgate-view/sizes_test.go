package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var large = flag.Bool("large", false, "try 5,000 runs and 10,000 steps, in place of a twentieth of that")

// journal finds the one journal of a flow.
func (p *project) journal(flow string) (file, content string) {
	p.t.Helper()
	files, _ := filepath.Glob(filepath.Join(p.dir, ".flowgate/state/runs", flow+"-*", "journal.jsonl*"))
	if len(files) != 1 {
		p.t.Fatalf("the journals of %s are %v", flow, files)
	}
	data, err := os.ReadFile(files[0])
	if packed, notPacked := gzip.NewReader(bytes.NewReader(data)); notPacked == nil {
		data, err = io.ReadAll(packed)
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return files[0], string(data)
}

// longListsAreLight multiplies what real hooks stored, since making it all by hooks would take minutes.
func longListsAreLight(browser context.Context, t *testing.T) {
	runs, steps := 250, 500
	if *large {
		runs, steps = 5000, 10000
	}
	p := newProject(t, shipFiles())
	p.prompt("flowgate start review")
	p.prompt("flowgate approve")
	file, finished := p.journal("review")
	packer := gzip.NewWriter(nil)
	for i := range runs - 2 {
		id := fmt.Sprintf("copy-%06d", i)
		var packed strings.Builder
		packer.Reset(&packed)
		_, _ = io.WriteString(packer, strings.ReplaceAll(finished, filepath.Base(filepath.Dir(file)), id))
		_ = packer.Close()
		p.save(".flowgate/state/runs/"+id+"/journal.jsonl.gz", packed.String())
	}
	p.prompt("flowgate start ship")
	p.edit("main.go", "package main\n")
	file, open := p.journal("ship")
	lines := strings.SplitAfter(strings.TrimSuffix(open, "\n"), "\n")
	last, seq := strings.Join(lines[len(lines)-2:], "")+"\n", regexp.MustCompile(`"seq":\d+`)
	longer := []byte(open)
	for n := len(lines)/2 + 1; n <= steps; n++ {
		longer = append(longer, seq.ReplaceAllString(last, fmt.Sprint(`"seq":`, n))...)
	}
	if err := os.WriteFile(file, longer, 0o644); err != nil {
		t.Fatal(err)
	}

	address := p.view()
	timed := func(what string, work func()) {
		start := time.Now()
		work()
		t.Logf("%s: %v", what, time.Since(start).Round(time.Millisecond))
	}
	var b tab
	timed("opening", func() {
		b = openTab(browser, t, address)
		b.see(fmt.Sprintf("#steps [aria-posinset='%d']", steps), "wrote main.go")
		b.see(fmt.Sprintf("#choices [aria-setsize='%d']", runs), "ship")
	})
	if rows := evaluate[int](b, "document.querySelectorAll('.item').length"); rows > 100 {
		t.Errorf("%d rows are drawn", rows)
	}
	p.edit("TODO.md", "- [x] parser\n")
	p.stop()
	timed("from a hook to the picture", func() { b.isAt("waiting") })
	timed("the guards of a step", func() {
		b.click("#steps .item", "stops")
		b.see("#details li:has(.badge.green)", "require ticked")
	})
	b.do(chromedp.Focus(chromedp.CSS("#steps")))
	b.press(kb.Home)
	b.see("#details h2", "start")
	b.press("/", kb.Backspace, "copy-000007", kb.Enter)
	b.see(".heading", "copy-000007")
}
