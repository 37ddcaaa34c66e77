package guards

import "testing"

func TestMutantsReadsEachToolsSummary(t *testing.T) {
	for output, want := range map[string]mutantCounts{
		"All files |  60.00 |   60.00 |        3 |         0 |          2 |        0 |        0 |": {true, 3, 2},
		"All files  |   70.00 |       6 |         1 |          1 |        2 |       9 |":           {true, 7, 3},
		"12 mutants tested in 9s: 2 missed, 7 caught, 3 unviable":                                  {true, 7, 2},
		"5 mutants tested in 0:08: 5 caught":                                                       {true, 5, 0},
		"1 mutant tested in 1m 2s: 1 missed":                                                       {true, 0, 1},
		"Killed: 4, Lived: 1, Not covered: 2\nTimed out: 0":                                        {true, 4, 3},
		">> Generated 9 mutations Killed 7 (78%)":                                                  {true, 7, 2},
		"1/4  🎉 1  ⏰ 0  🤔 0  🙁 0  🔇 0\n4/4  🎉 2 🫥 1  ⏰ 0  🤔 0  🙁 1  🔇 0":                           {true, 2, 2},
		"All files |     100 |      100 |     100 |     100 |":                                     {},
		"": {},
	} {
		if got, err := mutants(nil, output); err != nil || got != want {
			t.Errorf("%q gives %+v, %v; want %+v", output, got, err, want)
		}
	}
}
