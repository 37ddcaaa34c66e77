package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowgate/flowgate/internal/clitest"
)

// TestBlameFallsOnlyOnTheAgentsWork lets an agent, a person and a teammate take
// random turns in one checkout. Every line and commit is signed by its writer,
// so the files themselves say whose they are, by a way that flowgate never uses.
func TestBlameFallsOnlyOnTheAgentsWork(t *testing.T) {
	const steps = 16
	for seed := range rounds(6) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			c := newSharedCheckout(t, seed)
			for range steps {
				if c.step++; c.random.IntN(5) < 3 {
					c.agentActs()
				} else {
					c.personActs()
				}
				// To ask is to make flowgate look, which real work seldom does.
				if c.step == steps || c.step%8 == seed%8 {
					c.checkAuthorship()
				}
			}
			c.checkStop()
		})
	}
}

type sharedCheckout struct {
	*project
	random *rand.Rand
	step   int
	story  []string
	// ownMerges are the only commits whose subject is not signed.
	ownMerges map[string]bool
	// scripted has the files that a script changed, and unseen those of them that
	// flowgate has had no cause to look at since.
	scripted, unseen map[string]bool
	// unknowable has the files for which only the safe half is claimed.
	unknowable   map[string]bool
	dirtyAtStart []string
	// deletionUnseen is the same as unseen, for the file that the person deletes.
	deletionUnseen bool
}

// Anyone may edit the common files. Each side has files of its own to delete,
// since git cannot merge a deletion with an edit.
var (
	commonFiles = []string{"a.txt", "b.txt", "src/c.txt", "src/d.txt"}
	agentsSpare = []string{"agent-spare.txt", "old/agent-spare.txt"}
)

const personsSpare = "person-spare.txt"

func newSharedCheckout(t *testing.T, seed int) *sharedCheckout {
	t.Helper()
	files := map[string]string{
		".flowgate/config.yaml": "default: triage\ncommands: { test: 'true' }\nparams: { direct: { max_files: 99 } }\n",
		".gitattributes":        "* merge=union\n",
	}
	for _, name := range slices.Concat(commonFiles, agentsSpare, []string{personsSpare}) {
		files[name] = "first line of " + name + "\n"
	}
	c := &sharedCheckout{
		project: newProject(t, files), random: rand.New(rand.NewPCG(uint64(seed), 0)),
		ownMerges: map[string]bool{}, scripted: map[string]bool{}, unseen: map[string]bool{}, unknowable: map[string]bool{},
	}
	c.expect(0, c.shell(`git init -q -b main && git add -A && git commit -qm start && git clone -q --bare . ../remote &&
		git remote add origin ../remote && git fetch -q && git clone -q ../remote ../mate &&
		git switch -qc side && echo mate 0 >>b.txt && git commit -qam "mate 0" && git switch -q main`))
	if seed%3 == 0 {
		c.personActs()
	}
	c.dirtyAtStart = strings.Fields(c.output("git diff --name-only"))
	if seed%2 == 0 {
		c.expect(0, c.command("a", "start", "direct"))
	} else {
		c.expect(0, c.hook("a", "UserPromptSubmit", `, "prompt": "Work."`))
		c.bash("flowgate fire direct")
	}
	return c
}

func (c *sharedCheckout) shell(line string) *exec.Cmd {
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Env = c.dir, clitest.Env(c.home)
	return command
}

func (c *sharedCheckout) output(line string) string {
	return strings.TrimSpace(c.expect(0, c.shell(line)))
}

func (c *sharedCheckout) pick(from ...string) string { return from[c.random.IntN(len(from))] }

func (c *sharedCheckout) fail(format string, args ...any) {
	c.t.Helper()
	c.t.Fatalf("%s\nafter:\n  %s", fmt.Sprintf(format, args...), strings.Join(c.story, "\n  "))
}

// useTool plays one tool call, unless the hook refuses it.
func (c *sharedCheckout) useTool(tool string, input map[string]string, use func()) {
	encoded, _ := json.Marshal(input)
	fields := fmt.Sprintf(`, "tool_name": %q, "tool_input": %s`, tool, encoded)
	if reply := c.expect(0, c.hook("a", "PreToolUse", fields)); strings.Contains(reply, "permissionDecision") {
		c.story = append(c.story, "  refused: "+reply)
		return
	}
	use()
	c.expect(0, c.hook("a", "PostToolUse", fields))
}

// bash lets a line fail, as git does when it would overwrite uncommitted work.
func (c *sharedCheckout) bash(line string) {
	c.story = append(c.story, "agent: "+line)
	c.useTool("Bash", map[string]string{"command": line}, func() {
		command := c.shell(line)
		command.Env = append(command.Env, "CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID=a")
		if command.Run() != nil {
			c.story = append(c.story, "  failed")
		}
	})
}

func (c *sharedCheckout) edit(name, content string) {
	c.story = append(c.story, fmt.Sprintf("agent writes %s: %q", name, content))
	c.useTool("Write", map[string]string{"file_path": filepath.Join(c.dir, name), "content": content}, func() { c.write(name, content) })
	delete(c.unseen, name)
}

// script changes a file by a line that does not name it.
func (c *sharedCheckout) script(name, line string) {
	if err := os.WriteFile(filepath.Join(c.dir, "..", "tool"), []byte("#!/bin/sh\n"+line+"\n"), 0o755); err != nil {
		c.t.Fatal(err)
	}
	c.story = append(c.story, "the tool will run: "+line)
	// The person's deletion has only the time of its folder, which the script may replace.
	folderTime := c.lastWritten(personsSpare)
	c.bash("../tool")
	if c.deletionUnseen && !c.lastWritten(personsSpare).Equal(folderTime) {
		c.unknowable[personsSpare] = true
	}
	c.scripted[name], c.unseen[name] = true, true
}

func (c *sharedCheckout) agentGit(line string) {
	c.bash(line)
	c.looked()
}

func (c *sharedCheckout) looked() {
	clear(c.unseen)
	c.deletionUnseen = false
}

var agentsLine = regexp.MustCompile(`(?m)^agent \d+\n`)

func (c *sharedCheckout) agentActs() {
	name, signed := c.pick(commonFiles...), fmt.Sprint("agent ", c.step)
	switch c.random.IntN(14) {
	case 0, 1:
		c.edit(name, c.read(name)+signed+"\n")
	case 2:
		c.edit(fmt.Sprintf("src/new%d.txt", c.step), signed+"\n")
	case 3:
		c.bash(fmt.Sprintf("echo %s >>%s", signed, name))
		delete(c.unseen, name)
	case 4, 5:
		name = c.pick(name, name, fmt.Sprintf("made%d.txt", c.step))
		c.script(name, fmt.Sprintf("echo %s >>%s", signed, name))
	case 6:
		if name = c.pick(agentsSpare...); c.read(name) == "" {
			return
		}
		if c.random.IntN(2) == 0 {
			c.bash("rm " + name)
		} else {
			c.script(name, "rm "+name)
		}
	case 7:
		c.edit(name, agentsLine.ReplaceAllString(c.read(name), ""))
		// No one saw which lines were a script's, so no one can tell that they are gone.
		c.unknowable[name] = c.unknowable[name] || c.scripted[name]
	case 8, 9:
		c.agentGit(fmt.Sprintf("git add %s && git commit -qm '%s'", c.pick(name, "-A", "-A"), signed))
	case 10:
		c.matePushes()
		before := c.output("git rev-parse HEAD")
		c.agentGit("git pull -q --autostash " + c.pick("--rebase", "--no-rebase") + " origin main")
		c.ownMerges[c.output("git rev-list -1 --merges --first-parent "+before+"..HEAD")] = true
	case 11, 12:
		if c.output("git stash list") != "" {
			c.agentGit("git stash pop -q")
		} else {
			c.agentGit(c.pick("git stash -q", "git stash -q && awk BEGIN{}; git stash pop -q"))
			// To take away the person's earlier lines is a change by the agent, which leaves no signature.
			for _, name := range c.dirtyAtStart {
				c.unknowable[name] = true
			}
		}
	case 13:
		c.agentGit("git switch -q " + c.otherBranch())
	}
}

func (c *sharedCheckout) otherBranch() string {
	if c.output("git branch --show-current") == "main" {
		return "side"
	}
	return "main"
}

func (c *sharedCheckout) matePushes() {
	name := c.pick(c.pick(commonFiles...), fmt.Sprintf("mate%d.txt", c.step))
	c.story = append(c.story, "the teammate pushes "+name)
	c.output(fmt.Sprintf(`cd ../mate && echo mate %d >>%s && git add -A && git commit -qm "mate %[1]d" && git push -q`, c.step, name))
}

func (c *sharedCheckout) personActs() {
	name, signed := c.pick(commonFiles...), fmt.Sprint("person ", c.step)
	var line string
	switch c.random.IntN(9) {
	case 0, 1, 2:
		line = fmt.Sprintf("echo %s >>%s", signed, name)
	case 3:
		line = fmt.Sprintf("echo %s >mine%d.txt", signed, c.step)
	case 4:
		line, c.deletionUnseen = "rm -f "+personsSpare, true
	case 5, 6:
		line = fmt.Sprintf("git add %s && git commit -qm '%s'", c.pick(name, "-A"), signed)
	case 7:
		c.matePushes()
		line = "git pull -q --autostash " + c.pick("--rebase", "--no-rebase") + " origin main"
	case 8:
		line = "git switch -q " + c.otherBranch()
	}
	c.story = append(c.story, "person: "+line)
	before := map[string]time.Time{}
	for name := range c.unseen {
		before[name] = c.lastWritten(name)
	}
	// The file system's clock is coarse, and the two must not overlap by it.
	const apart = 25 * time.Millisecond
	time.Sleep(apart)
	if c.shell(line).Run() != nil {
		c.story = append(c.story, "  failed")
	}
	time.Sleep(apart)
	// The time of a script's change is all that tells whose it was.
	for name, written := range before {
		deletionCommitted := c.read(name) == "" && strings.Contains(line, "commit")
		c.unknowable[name] = c.unknowable[name] || !c.lastWritten(name).Equal(written) || deletionCommitted
	}
}

// lastWritten is the time of a file or, for one that is gone, of its nearest folder.
func (c *sharedCheckout) lastWritten(name string) time.Time {
	for path := filepath.Join(c.dir, name); ; path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil {
			return info.ModTime()
		}
	}
}

// agentsFiles are those with a line of the agent's, and those that it deleted.
func (c *sharedCheckout) agentsFiles() []string {
	files := strings.Fields(c.output(`grep -rlE '^agent [0-9]+$' * || true`))
	for _, name := range agentsSpare {
		if c.read(name) == "" {
			files = append(files, name)
		}
	}
	return files
}

func (c *sharedCheckout) isAgentsCommit(sha, subject string) bool {
	return strings.HasPrefix(subject, "agent ") || c.ownMerges[sha]
}

func (c *sharedCheckout) checkAuthorship() {
	var got struct {
		Authored, Named []string
		Commits         []struct {
			SHA, Subject string
			Own          bool
		}
	}
	c.decode(c.command("a", "eval", "{authored: authored(), named: authorship().named, commits: commits()}"), &got)
	c.looked()
	want := c.agentsFiles()
	for _, name := range slices.Concat(want, got.Authored) {
		if isAgents := slices.Contains(want, name); isAgents != slices.Contains(got.Authored, name) && !c.unknowable[name] {
			c.fail("%s: authored() is %v, and the agent's files are %v", name, got.Authored, want)
		} else if !isAgents && slices.Contains(got.Named, name) {
			c.fail("%s holds nothing of the agent's, and could be ordered undone", name)
		}
	}
	for _, commit := range got.Commits {
		if commit.Own != c.isAgentsCommit(commit.SHA, commit.Subject) {
			c.fail("own is %t for the commit %q", commit.Own, commit.Subject)
		}
	}
}

// checkStop reads what the agent is told to commit or to squash.
func (c *sharedCheckout) checkStop() {
	var reply struct{ Reason string }
	_ = json.Unmarshal([]byte(cmp.Or(c.expect(0, c.hook("a", "Stop", "")), "{}")), &reply)
	if strings.Contains(reply.Reason, "Undo") {
		c.fail("nothing is to be undone: %s", reply.Reason)
	}
	if order := regexp.MustCompile(`Commit your work: (.*?\.txt)\.`).FindStringSubmatch(reply.Reason); order != nil {
		for name := range strings.SplitSeq(order[1], ", ") {
			committed := agentsLine.FindAllString(c.output("git show HEAD:"+name+" 2>/dev/null; echo end"), -1)
			if slices.Equal(committed, agentsLine.FindAllString(c.read(name), -1)) && !slices.Contains(agentsSpare, name) {
				c.fail("the agent has nothing to commit in %s: %s", name, reply.Reason)
			}
		}
	}
	if order := regexp.MustCompile(`git reset --soft (\w+)`).FindStringSubmatch(reply.Reason); order != nil {
		for subject := range strings.Lines(c.output("git log --format=%s " + order[1] + "^..HEAD")) {
			if !strings.HasPrefix(subject, "agent ") {
				c.fail("the commit %q is not the agent's to squash: %s", subject, reply.Reason)
			}
		}
	}
}
