package calc

func Half(n float64) float64 { return n / 2 }
