package workspace

// Wanted names the command that Await would run, as in `command("lint")`.
func (w *Workspace) Wanted() string {
	if w.wanted == nil {
		return ""
	}
	return w.wanted.label
}
