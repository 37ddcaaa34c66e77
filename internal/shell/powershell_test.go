package shell

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flowgate/flowgate/internal/glob"
)

// These use no alias that PowerShell has only on Windows.
var confirmedLines = []string{
	`Remove-Item -Recurse -Force src\a`, `ri .\src\a -r -fo`, `del -Path:a.txt,b.txt -Confirm:$false`, `Remove-Item a.txt -WhatIf`,
	`$d = 'src'; Remove-Item "$D\a\x.log"`, `$d = 'src'; Remove-Item $d\a\x.log`, `Set-Location src; ri a\x.log; cd ..; ri a.txt`,
	`Push-Location src; ni n; Pop-Location; ni m`, `ri (Join-Path src a x.log)`, `ri ('a' + '.txt')`, `'a.txt', 'b.txt' | ri`,
	`foreach ($f in 'a', 'b') { ri "$f.txt" }`, `'a', 'b' | % { ri "${_}.txt" }`, `gci -Filter *.txt | % { ri $_.FullName }`, `gci src\a | ri`,
	`gci -Recurse -Filter *.log | ri`, `ri src -Recurse -Include *.log`, `ri * -Include a.*`, `if (Test-Path a.txt) { ri a.txt } ri b.txt`, `iex 'ri a.txt'`,
	"ri `\n a.txt # b.txt", `ri <# b.txt #> a.txt`, `Set-Content 'it''s' x`, "Set-Content a` b x", `Set-Content "q""r" x`, `Set-Content a'b c'd x`,
	`Set-Content -Value x src\n -NoNewline`, `Add-Content a.txt x`, `Clear-Content a.txt`, `'x' | Out-File -Encoding ascii n`, `'x' | Tee-Object n`,
	`'x' | Tee-Object -Variable n`, `'x' > n`, `'x'>n`, `$v = 1; $v>n`, `echo x>n`, `echo x 2>&1 >> a.txt`, `echo x *> $null`, `echo 'ri a.txt; x > n'`,
	"@'\nri a.txt\n'@ | Set-Content n", `"$(ri a.txt)"`, "\"`$(ri a.txt)\"", `$h = @{ k = ni n }`, `New-Item -Path src -Name n -Value x`,
	`ni -ItemType Directory d; copy a.txt d`, `Move-Item a.txt src`, `Move-Item -Destination n a.txt`, `gi a.txt | mi -Destination src`,
	`Copy-Item a.txt, b.txt src`, `Copy-Item src\a n -Recurse`, `Rename-Item src\a\x.log y.log`, `[IO.File]::WriteAllText("$PWD/n", 'x')`,
	`switch (1) { 1 { ri a.txt } }`, `do { ri a.txt } while ($false)`, "'x'\n | Set-Content n", `& { ri a.txt }`, `gi a.txt | Export-Csv n`,
}

func TestPowerShellWritesWhatItIsReadToWrite(t *testing.T) {
	program, err := exec.LookPath("pwsh")
	if err != nil {
		program, err = exec.LookPath(filepath.Join(os.Getenv("FLOWGATE_TEST_TOOLS"), "powershell", "bin", "pwsh"))
	}
	if err != nil {
		t.Skip("pwsh is not installed")
	}
	start := fstest.MapFS{"a.txt": {Data: []byte("a")}, "b.txt": {Data: []byte("b")}, "src/a/x.log": {Data: []byte("c")}}
	top := t.TempDir()
	var script strings.Builder
	for i, line := range confirmedLines {
		dir := filepath.Join(top, fmt.Sprint(i))
		if err := os.CopyFS(dir, start); err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&script, "Set-Location '%s'\n& {\n%s\n}\n", dir, line)
	}
	pwsh := exec.Command(program, "-NoProfile", "-NonInteractive", "-Command", "$ErrorActionPreference = 'Stop'\n"+script.String())
	pwsh.Env = []string{
		"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
		"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off",
	}
	if output, err := pwsh.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for i, line := range confirmedLines {
		changed := changedFiles(t, start, os.DirFS(filepath.Join(top, fmt.Sprint(i))))
		read := PowerShell.Parse(line, func(path string) File {
			info, err := start.Stat(path)
			return File{Exists: err == nil, IsDir: err == nil && info.IsDir()}
		})
		named := read.Writes
		for _, call := range read.Calls {
			if call.Program() == "rm" && read.HiddenWrites {
				pattern, _ := AsGlob(call.Paths()[0])
				named = append(named, pattern)
			}
		}
		isIdle := func(path string) bool {
			return !slices.ContainsFunc(changed, func(file string) bool { return glob.Match(path, file) })
		}
		if len(glob.Outside(changed, named)) > 0 || slices.ContainsFunc(named, isIdle) {
			t.Errorf("%q changed %q, but was read to write %q", line, changed, named)
		}
	}
}

func changedFiles(t *testing.T, before fstest.MapFS, after fs.FS) []string {
	rest := maps.Clone(before)
	var changed []string
	err := fs.WalkDir(after, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(after, path)
		if old := before[path]; old == nil || string(old.Data) != string(data) {
			changed = append(changed, path)
		}
		delete(rest, path)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return slices.AppendSeq(changed, maps.Keys(rest))
}
