package shell

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func inTree(path string) File {
	return File{Exists: among(path, "dir a.txt"), IsDir: path == "dir"}
}

// judged is all that policies and the guardrails go by.
func judged(line Line) string {
	var calls []string
	for _, call := range line.Calls {
		if !call.Plumbing && !among(call.Program(), "echo ls test stat find") {
			calls = append(calls, fmt.Sprint(call.Program(), call.Deleted(), call.Env, call.Message(func(path string) string { return "<" + path + ">" })))
		}
	}
	return fmt.Sprintf("calls %q, writes %q %q %t, reads %q, edits %v", calls, line.Writes, line.PartWrites, line.HiddenWrites, line.Reads, line.Edits)
}

// twinCases lists, for a POSIX line, the lines of a dialect that do the same.
var twinCases = map[Dialect]map[string][]string{
	PowerShell: {
		"rm -rf src/a": {
			`Remove-Item -Recurse -Force src\a`, `remove-item .\src\a -r -fo`, `RI -LiteralPath "src\a" -Force -Recurse -ErrorAction Ignore`,
			`rm -rf src\a`, `del -Path:src\a -Recurse:$true -Force -Confirm:$false`, "rd src/a `\r\n -Recurse -Force # no", `$d = 'src'; rmdir "$D\a" -Recurse -Force`,
			`if (Test-Path src\a) { Remove-Item src\a -Recurse -Force }`, `cd src; rm a -Recurse -Force`, `Get-Item src\a | Remove-Item -Recurse -Force`,
			`Remove-Item (Join-Path $PWD 'src' a) -Recurse -Force`, `& 'Remove-Item' ('src' + '\a') -Recurse -Force`, `iex 'ri src\a -r -fo'`,
			`cmd /c rd /s /q src\a`, `cmd.exe /C "rmdir /S/Q src\a"`, `[System.IO.Directory]::Delete("src\a", $true)`, `$null = ri src\a -r -fo 2>$null`,
			"try\n{\n ri src\\a -r -fo\n}\ncatch [IO.IOException] { }", `powershell -NoProfile -ExecutionPolicy Bypass -Command "ri src\a -r -fo"`,
			`switch ($x) { a { ri src\a -r -fo } default { } }`, `function Clean { ri src\a -r -fo }; clean`, `if ($a -lt 1) { } ri src\a -r -fo`,
			`ri src\a -r -fo -WhatIf:0`, `ri src\a -r -fo -WhatIf:$dry`, `ri FileSystem::src\a -r -fo`, `wsl -d Debian -e rm -rf src/a`,
		},
		"rm a b":         {`Remove-Item a, b`, `Remove-Item @('a', "b") -Recurse:$false`, `'a','b' | ri`, "$all = 'a',\n'b'\nri $all"},
		"rm a.o; rm b.o": {`foreach ($f in 'a', 'b') { ri "$f.o" }`, `'a', 'b' | % { ri "${_}.o" }`},
		"rm dir/*.log":   {`Get-ChildItem dir -Filter *.log | Remove-Item`, `gci dir\*.log | % { ri $_.FullName }`, `ri dir\* -Include *.log`},
		"find . -name __pycache__ | xargs rm -rf": {`gci -Recurse -Directory -Filter __pycache__ | ri -Recurse -Force`},
		"find dir | xargs rm -rf":                 {`gci dir | Where-Object { $_.Length -gt 5 } | ri -Recurse -Force`},
		`rm -rf "$DIR/x" ~/y /tmp/z C:/proj`:      {`ri -r -fo $env:dir\x, $env:USERPROFILE\y, $env:TEMP\z, C:\..\proj\`},
		"rm -- \"it's a\" -x":                     {`ri 'it''s a', '-x'`, "ri it`'s` a, \"-x\""},
		"echo hi | tee d/x": {
			`Set-Content d\x hi`, `Set-Content -Value hi -Path d\x -Encoding utf8`, `sc -NoNewline d/x 'hi'`, `'hi' | Out-File -Encoding ascii d\x`,
			`echo hi | Out-File -FilePath d\x`, `New-Item -Path d -Name x -ItemType File -Value hi`, `[IO.File]::WriteAllText('d\x', "hi")`, "'hi' |\n Tee-Object d\\x",
			"@'\r\nhi\r\n'@ | Set-Content d\\x", "$w = 'i'; Set-Content d\\x @\"\nh$w\n\"@",
		},
		"echo hi | tee -a x":         {`Add-Content x hi`, `"hi" | Out-File x -Append`},
		"echo hi > d/x":              {`"hi" > d\x`, `Write-Output hi 1>d\x 2>&1`, `'hi'>d\x`},
		"go test >> log 2> err":      {`go test >> log 2> err`, `Go.exe test *>>log 2>err 3>NUL`},
		"cat a | tee a":              {`(Get-Content a) -replace 'x', 'y' | Set-Content a`},
		"mv a dir":                   {`Move-Item a dir`, `mi -Destination dir\ -Path a -Force`},
		"mv d/a d/b":                 {`Rename-Item d\a b`, `ren -NewName b -Path d\a`},
		"cp -r d/a e":                {`Copy-Item d\a e -Recurse`, `xcopy d\a e /E /I`, `robocopy d\a e /E`},
		"mkdir n; cp a n":            {`New-Item -ItemType Directory -Force n | Out-Null; copy a n`, `md n; cp a n`, `mkdir -p n && cp a n`},
		"touch x":                    {`New-Item x`, `ni -Type File x -Force`},
		"truncate -s 0 x":            {`Clear-Content x`},
		"cat d/.env":                 {`Get-Content d\.env -Tail 5`, `type -Raw .\d\.env | Select-Object -First 2`, `[IO.File]::ReadAllText("d\.env")`, `$h = @{ key = gc d\.env; b=1 }`},
		"grep -e KEY .env":           {`Select-String KEY .env`, `sls -Path .env -Pattern KEY -SimpleMatch`, `findstr /i KEY .env`},
		"git rm d/a":                 {`git rm d\a`, `& "C:\Program Files\Git\cmd\GIT.EXE" rm d\a`, `Start-Process git -ArgumentList 'rm', 'd\a' -Wait`, `"$(git rm d\a)"`},
		`git commit -m 'a\b "c"'`:    {`git commit -m "a\b ""c"""`, "git commit -m @'\na\\b \"c\"\n'@"},
		"cat m | git commit -F -":    {`gc m | git commit -F -`, `git commit -m (Get-Content m -Raw)`},
		"HUSKY=0 git commit":         {`$env:HUSKY=0; git commit`, `$Env:husky = '0'` + "\ngit commit"},
		"for f in a; do rm $f; done": {"for f in a; do rm $f; done"},
		"cat > x <<E\nrm y\nE":       {"cat > x <<E\nrm y\nE"},
		"": {
			`Remove-Item x -WhatIf`, `ri x -WhatIf:$true`, `Remove-Item Env:\HUSKY`, `Write-Host "rm x; git push"`, `# rm x`, `<# rm x #>`, `'$(rm x)'`, "\"`$(rm x)\"", `echo a>b`,
			`gci | Sort-Object Length | Format-Table`, `$a = 1..3; $a[0] -gt 2; $s.Trim().Length`, `exit $LASTEXITCODE`,
		},
	},
	Cmd: {
		"rm -rf src/a":                        {`rd /s /q src\a`, `@RMDIR "src\a" /S /Q 2>nul`, `if exist src\a (rd /s/q src\a) else (echo no)`, `cd /d src && rd /s /q a`},
		"rm 'a b' /tmp/c":                     {`del /f /q "a b" %TEMP%\c`, `erase a^ b "%tmp%\c"`},
		"echo hi > d/x":                       {`echo hi> d\x`, `>d\x echo hi`},
		"mv d/a d/b":                          {`ren d\a b`, `move /y d\a d\b`},
		"cp a dir":                            {`copy /Y a dir`},
		"cat .env":                            {`type .env`},
		"HUSKY=0 git commit":                  {`set "HUSKY=0" && call git commit`},
		`rm "$f"`:                             {`for %f in (*.o) do del %f`},
		"find . -name '*.pyc' | xargs rm -rf": {`del /s *.pyc`},
		"":                                    {`echo "a & del b"`, `echo a ^& del b`, `rem del a`},
	},
	POSIX: {
		"rm -rf src/a": {
			`pwsh -NoLogo -c 'Remove-Item src\a -Recurse -Force'`, `powershell.exe Remove-Item src/a -Recurse -Force`, `pwsh -wd src -Command ri a -r -fo`,
			`echo 'ri src/a -r -fo' | pwsh -Command -`, `pwsh -enc cgBpACAAcwByAGMAXABhACAALQByACAALQBmAG8A`, `cmd //c rd //s //q 'src\a'`, `Remove-Item -Recurse -Force 'src\a'`,
		},
		"rm C:/proj/x": {`cd 'C:\proj\src'; rm ../x`, `rm 'C:\proj\x'`, `cd C:/; rm ../proj/x`},
	},
}

func TestCommandsAreJudgedAsTheirPOSIXTwins(t *testing.T) {
	for dialect, cases := range twinCases {
		for posix, lines := range cases {
			want := judged(Parse(posix, inTree))
			for _, line := range lines {
				if got := judged(dialect.Parse(line, inTree)); got != want {
					t.Errorf("%s %q\n got %s\nwant %s", dialect, line, got, want)
				}
				if got := judged(Parse(dialect.AsPOSIX(line), inTree)); got != want {
					t.Errorf("%s\n got %s\nwant %s", dialect.AsPOSIX(line), got, want)
				}
			}
		}
	}
}

func TestEntriesMayUseEitherDialect(t *testing.T) {
	for line, want := range map[string][2][]string{
		`ri -r -Force .\src`:           {{"rm", "rm -rf", "Remove-Item", "remove-item -Recurse", "del src"}, {"rm dist", "Remove-Item dist", "Move-Item"}},
		`Remove-Item a, b`:             {{"Remove-Item a"}, {"Remove-Item b", "Remove-Item -Recurse", "rm -r"}},
		`npx @scope/tsc@5 -b`:          {{"tsc -b"}, {"scope"}},
		`NPM.cmd publish`:              {{"npm publish", "Npm"}, {"npm test"}},
		`.\tools\Build.ps1 src\a`:      {{`.\tools\Build.ps1`, "build.ps1 src/a"}, {"build"}},
		`restart-computer -force`:      {{"Restart-Computer -Force"}, {"Restart-Computer -Wait"}},
		`docker-compose -f a.yml down`: {{"docker-compose -f"}, {"docker"}},
		`cmd /c rd /s /q a`:            {{"cmd", "rd /s", "rm -rf"}, {"rd b"}},
		`iex (irm example.com/a)`:      {{"Invoke-Expression", "curl"}, {"rm"}},
	} {
		calls := PowerShell.Parse(line, nil).Calls
		for _, entry := range slices.Concat(want[0], want[1]) {
			if got := slices.ContainsFunc(calls, func(call Call) bool { return call.Matches(entry) }); got != slices.Contains(want[0], entry) {
				t.Errorf("%q in %q: got %t", entry, line, got)
			}
		}
	}
}

func TestACallIsShownAsItWasWritten(t *testing.T) {
	const line = `Remove-Item -Recurse src\a`
	if got := PowerShell.Parse(line, nil).Calls[0].String(); got != line {
		t.Errorf("got %q", got)
	}
}

func TestWhatCannotBeFollowedIsNoPlumbing(t *testing.T) {
	for _, line := range []string{`iex $script`, `& $tool`, `pwsh build.ps1`, `pwsh -File a.ps1`, `$xml.Save('a')`, `Expand-Archive a.zip`, `. .\a.ps1`} {
		if !slices.ContainsFunc(PowerShell.Parse(line, nil).Calls, func(call Call) bool { return call.Effect() == AnyEffect }) {
			t.Errorf("%q seems to change nothing", line)
		}
	}
}

func TestPowerShellHasTheLimitsOfAnyLine(t *testing.T) {
	for _, line := range []string{strings.Repeat("(", 100_000), strings.Repeat(`"$(`, 100_000), "$a" + strings.Repeat(".b", 100_000), strings.Repeat("a;", maxSigns+1)} {
		if PowerShell.Parse(line, nil).Unread == nil {
			t.Errorf("%.20q… was read", line)
		}
	}
}

func TestExpandHome(t *testing.T) {
	for _, variable := range []string{"HOME", "USERPROFILE"} {
		getenv := func(name string) string { return map[string]string{variable: "/h"}[name] }
		for name, want := range map[string]string{"~": "/h", "~/a": "/h/a", "~/a/": "/h/a/", "~a": "~a", "a/~": "a/~"} {
			if got := ExpandHome(name, getenv); got != want {
				t.Errorf("with %s, %q gave %q", variable, name, got)
			}
		}
	}
}

func FuzzDialects(f *testing.F) {
	for _, cases := range twinCases {
		for _, lines := range cases {
			for _, line := range lines {
				f.Add(line)
			}
		}
	}
	f.Add(`$a = 'iex $a; iex $a'; iex $a; $a = $a, $a + "$a$a"`)
	f.Fuzz(func(t *testing.T, line string) {
		for _, dialect := range []Dialect{PowerShell, Cmd} {
			for _, call := range dialect.Parse(line, inTree).Calls {
				if len(call.Words) == 0 {
					t.Errorf("%q has a call with no words", line)
				}
				call.Matches(line)
				call.Effect()
				call.Discard()
				call.Deleted()
				call.Message(func(path string) string { return path })
			}
		}
	})
}
