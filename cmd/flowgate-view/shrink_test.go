package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"slices"
)

// shrink gives a PNG a palette: its commonest colours, and then the commonest of each other shade.
func shrink(file string) error {
	const exact, most = 32, 256
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	full, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	uses := map[color.Color]int{}
	for y := range full.Bounds().Dy() {
		for x := range full.Bounds().Dx() {
			uses[full.At(x, y)]++
		}
	}
	var palette color.Palette
	shades := map[[3]uint32]bool{}
	for _, colour := range slices.SortedFunc(maps.Keys(uses), func(a, b color.Color) int { return uses[b] - uses[a] }) {
		r, g, b, _ := colour.RGBA()
		if shade := [3]uint32{r >> 12, g >> 12, b >> 12}; len(palette) < exact || len(palette) < most && !shades[shade] {
			palette, shades[shade] = append(palette, colour), true
		}
	}
	small := image.NewPaletted(full.Bounds(), palette)
	draw.Draw(small, small.Bounds(), full, image.Point{}, draw.Src)
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, small); err != nil {
		return err
	}
	return os.WriteFile(file, out.Bytes(), 0o644)
}
