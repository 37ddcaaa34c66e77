package sim

import (
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/flowgate/flowgate/engine"
)

// Instructions go out with every prompt, those of the enclosing states included.
func TestShippedInstructionsStayShort(t *testing.T) {
	const mostCharacters = 1500
	for _, file := range shippedScenarios(t) {
		scenario := readShipped(t, file)
		p := scenario.inMemory()
		for _, next := range slices.Concat([]step{scenario.start}, scenario.steps) {
			if p.play(next); p.run.Over() {
				break
			}
			if size := utf8.RuneCountInString(engine.Instructions(p.program, p.run, p.project.view())); size > mostCharacters {
				t.Errorf("%s: the instructions of %v have %d characters", next.pos, p.run.Path(), size)
				break
			}
		}
	}
}
