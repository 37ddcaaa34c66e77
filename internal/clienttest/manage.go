package clienttest

// Manage runs one of the client's own commands, such as that which installs a
// plugin, and gives what it printed. It must succeed.
func (p *Project) Manage(args ...string) string {
	p.t.Helper()
	return p.execute(p.program, args, p.env)
}
