package hosts

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// Gemini CLI's payloads do not name the mode, so plan mode is known only by what
// the tools show of it. In that mode a bare file name means a file in the plans
// folder, and otherwise one in the project.

func (c *Call) isPlanning() bool {
	_, planning := c.notes.read(c.notes.path(c.Session, "planning"))
	return planning
}

func (c *Call) setPlanning(planning bool) {
	if note := c.notes.path(c.Session, "planning"); planning {
		c.notes.write(note, "")
	} else {
		c.notes.forget(note)
	}
}

// readGeminiPlanMode reads a call of the tools that enter and leave plan mode.
func (c *Call) readGeminiPlanMode(response object) {
	shown := response.text("returnDisplay")
	path, approved := strings.CutPrefix(shown, "Plan approved: ")
	if !approved && !strings.HasPrefix(shown, "Switching to Plan mode") && c.Event.Tool != "exit_plan_mode" {
		return
	}
	c.setPlanning(!approved)
	// With nobody to ask, Gemini approves the plan itself, and goes on in YOLO mode.
	if approved && c.Event.Agent == "" && !strings.Contains(response.text("llmContent"), "Switching to YOLO mode") {
		if plan, err := os.ReadFile(path); err == nil {
			c.planAccepted(text.Decode(plan), heard)
		}
	}
}

// writesGeminiPlan reports whether a call of an edit tool is about the plan.
func (c *Call) writesGeminiPlan(path string, response object) bool {
	folder := c.getenv("GEMINI_PLANS_DIR")
	isInFolder := func(path string) bool {
		return folder != "" && strings.HasPrefix(process.From(c.Dir, path), filepath.Clean(folder)+string(filepath.Separator))
	}
	isBare := strings.HasSuffix(path, ".md") && filepath.Base(path) == path
	if written := response.object("returnDisplay").text("filePath"); written != "" && c.Event.Name == flow.AfterTool {
		isPlan := isInFolder(written) || folder == "" && isBare && filepath.Base(filepath.Dir(written)) == "plans"
		if !isPlan || isBare {
			c.setPlanning(isPlan)
		}
		return isPlan
	}
	if !isBare {
		return isInFolder(path)
	}
	exists := func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, path))
		return folder != "" && err == nil
	}
	planning := c.isPlanning()
	if planning && exists(folder) || !exists(c.Dir) && (planning || path == "plan.md") {
		return true
	}
	if folder != "" {
		c.mend = "If you are in plan mode and this is the plan, write it by its full path: " + filepath.Join(folder, path)
	}
	return false
}
