package shell

import (
	"os/exec"
	"strings"
	"testing"
)

func runIn(t *testing.T, shell, line string) string {
	t.Helper()
	cmd := exec.Command(shell, "-c", line)
	cmd.Dir = t.TempDir()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Errorf("%s -c %q: %v", shell, line, err)
	}
	return string(out)
}

func eachShell(t *testing.T, test func(t *testing.T, shell string)) {
	for _, shell := range []string{"sh", "bash"} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			test(t, shell)
		})
	}
}

func TestValuesStayTextInARealShell(t *testing.T) {
	eachShell(t, func(t *testing.T, shell string) {
		for _, value := range []string{"", "a  b", "'; echo no; '", "\"$(echo no)`echo no`$HOME\\", "*\n~ #é)"} {
			for line, want := range map[string]string{
				`printf '<%s>' {{ v }} a{{ v }}b`:         "<V><aVb>",
				`printf '<%s>' "a {{ v }}" 'a {{ v }}'`:   "<a V><a V>",
				`printf '<%s>' "$(printf %s. {{ v }})"`:   "<V.>",
				`printf '<%s>' "$(printf %s "{{ v }}.")"`: "<V.>",
				`x={{ v }}; printf '<%s>' "$x{{ v }}"`:    "<VV>",
				`printf '<%s>' \\{{ v }} "\${{ v }}"`:     `<\V><$V>`,
				`sh -c 'printf "<%s>" "$1"' sh {{ v }}`:   "<V>",
				`printf '<%s>' ` + Quote(value):           "<V>",
			} {
				filled, err := Fill(line, func(string) ([]string, error) { return []string{value}, nil })
				if err != nil {
					t.Fatalf("%q: %v", line, err)
				}
				if got := runIn(t, shell, filled); got != strings.ReplaceAll(want, "V", value) {
					t.Errorf("%q with %q printed %q", line, value, got)
				}
			}
		}
	})
}

func TestListsInARealShell(t *testing.T) {
	lists := map[string][]string{"two": {"a b", "c"}, "none": nil}
	eachShell(t, func(t *testing.T, shell string) {
		for line, want := range map[string]string{
			`printf '<%s>' {{ two }} {{ none }} {{ none }}#`:  "<a b><c><#>",
			`printf '<%s>' "{{ two }}." "{{ none }}"`:         "<a b c.><>",
			`x={{ two }}; printf '<%s>' "$x"`:                 "<a b c>",
			`for x in {{ two }}; do printf '<%s>' "$x"; done`: "<a b><c>",
		} {
			filled, err := Fill(line, func(name string) ([]string, error) { return lists[name], nil })
			if got := runIn(t, shell, filled); got != want || err != nil {
				t.Errorf("%q printed %q, %v; want %q", line, got, err, want)
			}
		}
	})
}

func TestCheckRefusesWhatCannotStayText(t *testing.T) {
	for line, want := range map[string]string{
		"echo 'a":                  "does not parse",
		"echo {{ v":                "never closed",
		"echo ${{ v }}":            "after $",
		`echo "a${{ v }}"`:         "after $",
		`echo \{{ v }}`:            `after \`,
		"echo `echo {{ v }}`":      "use $(…)",
		"echo $'{{ v }}'":          "plain quotes",
		"echo ${x:-{{ v }}}":       "inside ${…}",
		"echo $(( {{ v }} ))":      "arithmetic",
		"[[ '{{ v }}' -eq 1 ]]":    "arithmetic",
		"cat <<E\n{{ v }}\nE":      "here-document",
		"ls # {{ v }}":             "comment",
		"sh -c 'echo {{ v }}'":     "inner shell",
		"x={{ v }}; eval echo $x":  "inner shell",
		"echo {{ v }} | sudo bash": "inner shell",
	} {
		if err := Check(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}
