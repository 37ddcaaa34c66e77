package calc

func Double(n int) int { return 0 }
