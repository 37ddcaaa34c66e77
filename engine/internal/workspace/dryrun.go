package workspace

// Changeable judges a file action as WriteFile and RemoveFile do, without
// carrying it out. It gives the file that the action would reach.
func (w *Workspace) Changeable(verb, name string) (string, error) {
	options := w.options
	options.ReadOnly = false
	return New(options).changeable(verb, name)
}

// RunHere lets the suite run in the agent's call after all, for a step that has
// acted and so cannot be sent again.
func (w *Workspace) RunHere() {
	if w.options.Place == InRehearsedCall {
		w.options.Place = InCall
	}
}
