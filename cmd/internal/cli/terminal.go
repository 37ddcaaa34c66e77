package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"

	"github.com/flowgate/flowgate/internal/text"
)

// escaping is a stream on which no file name, item or prompt can drive the terminal.
type escaping struct{ stream io.Writer }

// Colour travels through escaping as characters that Unicode sets aside for a
// program's own use: styleMarks, plus an index in styles.
const styleMarks = '\ufdd0'

var styles = [...]color.Attribute{color.Reset, color.Bold, color.Faint, color.FgGreen, color.FgYellow, color.FgRed}

// These colour text when standard output is a terminal and NO_COLOR is unset.
func bold(s string) string   { return styled(1, s) }
func faint(s string) string  { return styled(2, s) }
func green(s string) string  { return styled(3, s) }
func yellow(s string) string { return styled(4, s) }
func red(s string) string    { return styled(5, s) }

func styled(style rune, s string) string {
	if color.NoColor {
		return s
	}
	return string(styleMarks+style) + s + string(styleMarks)
}

func (e escaping) Write(output []byte) (int, error) {
	shown := text.Escape(string(output))
	if !color.NoColor {
		for i, style := range styles {
			shown = strings.ReplaceAll(shown, string(styleMarks+rune(i)), fmt.Sprintf("\x1b[%dm", style))
		}
	}
	if _, err := io.WriteString(e.stream, shown); err != nil {
		return 0, err
	}
	return len(output), nil
}

// unescaped gives the stream itself, for flowgate's own control codes and for a child process.
func unescaped(stream io.Writer) io.Writer {
	if e, ok := stream.(escaping); ok {
		return e.stream
	}
	return stream
}

func isTerminal(stream io.Writer) bool {
	file, ok := unescaped(stream).(*os.File)
	return ok && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}
