package view

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

func (p *project) serve() error {
	route, err := p.firstRoute()
	if err != nil {
		return err
	}
	html, err := page(boot{Project: p.name(), Route: route})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", p.asked.Port))
	if err != nil {
		return fmt.Errorf("%w; choose another --port, or leave it out", err)
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	s := server{port: port, token: rand.Text(), page: html, questions: p.questions()}
	address := fmt.Sprintf("http://127.0.0.1:%s/%s/", port, s.token)
	fmt.Fprintf(p.asked.Stdout, "%s\nOnly this computer can open the page, and it changes nothing. Ctrl-C ends it.\n", address)
	if p.asked.Browser {
		go openBrowser(address)
	}
	return (&http.Server{Handler: s, ReadHeaderTimeout: time.Minute}).Serve(listener)
}

// firstRoute is where the page opens. It fails for a name that means nothing,
// but not for a file with mistakes, which the page is there to show.
func (p *project) firstRoute() (route, error) {
	switch asked := p.asked; {
	case asked.Scenario != "":
		return route{Tab: "try", Scenario: p.label(asked.Scenario)}, nil
	case asked.Flow != "":
		name := p.label(asked.Flow)
		_, err := p.flow(url.Values{"flow": {name}})
		return route{Tab: "flows", Flow: name}, err
	case asked.Runner.RunID != "":
		view, err := asked.Runner.View()
		return route{Tab: "runs", Run: view.Run.ID}, err
	}
	return route{Tab: "runs"}, nil
}

// openBrowser may fail in silence: the address has been printed.
func openBrowser(address string) {
	switch runtime.GOOS {
	case "darwin":
		_ = exec.Command("open", address).Run()
	case "windows":
		_ = exec.Command("rundll32", "url.dll,FileProtocolHandler", address).Run()
	default:
		_ = exec.Command("xdg-open", address).Run()
	}
}

// server has the page at /TOKEN/, and each question at /TOKEN/NAME.
type server struct {
	port, token string
	page        []byte
	questions   map[string]question
}

func (s server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Content-Security-Policy", "frame-ancestors 'none'")
	token, name, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	// A site can point a name of its own at 127.0.0.1, but the browser then sends that name.
	case r.Host != "127.0.0.1:"+s.port && r.Host != "localhost:"+s.port:
		http.Error(w, "This page answers only to 127.0.0.1:"+s.port+" and localhost:"+s.port+".", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
		http.Error(w, "Open the whole address that `flowgate view` printed. It is a new one at each start.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "This page changes nothing.", http.StatusMethodNotAllowed)
	case !hasSlash:
		http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
	case name == "":
		header.Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(s.page)
	case s.questions[name] == nil:
		http.NotFound(w, r)
	default:
		header.Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(s.questions[name].reply(r.URL.Query()))
	}
}

// reply has an answer, or else the words that the page shows in its place.
type reply struct {
	Answer any    `json:"answer,omitempty"`
	Error  string `json:"error,omitempty"`
}

func (q question) reply(query url.Values) (r reply) {
	defer func() {
		if fault := recover(); fault != nil {
			r = reply{Error: fmt.Sprintf("internal error; please report it: %v\n%s", fault, debug.Stack())}
		}
	}()
	answer, err := q(query)
	if err != nil {
		return reply{Error: err.Error()}
	}
	return reply{Answer: answer}
}
