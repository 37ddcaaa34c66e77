package text

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Age reads a length of time that may be in days or weeks, such as 12h, 7d or 4w.
func Age(age string) (length time.Duration, ok bool) {
	const day = 24 * time.Hour
	for suffix, unit := range map[string]time.Duration{"d": day, "w": 7 * day} {
		digits, found := strings.CutSuffix(age, suffix)
		if n, err := strconv.ParseUint(digits, 10, 32); found && err == nil {
			return time.Duration(min(n, uint64(math.MaxInt64/unit))) * unit, true
		}
	}
	length, err := time.ParseDuration(age)
	return length, err == nil && length >= 0
}
