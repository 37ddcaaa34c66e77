package guards

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/guards/internal/verdict"
	"github.com/flowgate/flowgate/internal/text"
)

func readVerdict(scope flow.Scope, patterns []string) (verdict.Verdict, error) {
	names, missing, err := expand(scope, patterns)
	if err != nil {
		return verdict.Verdict{}, err
	}
	var records []source.File
	var problems []string
	for _, pattern := range missing {
		problems = append(problems, absence(pattern))
	}
	for _, name := range names {
		if saved, err := readBytes(scope, name); err != nil {
			problems = append(problems, err.Error())
		} else {
			records = append(records, source.File{Path: name, Text: text.Decode(saved)})
		}
	}
	result := verdict.Judge(records, problems)
	noteList(scope, "the verdict is "+result.Status+":", result.Reasons, asIs)
	return result, nil
}
