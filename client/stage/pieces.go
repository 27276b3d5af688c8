package stage

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// pieces splits a line into the units that are rasterised and cached. A
// character that stands alone is its own piece, so a clock needs eleven glyphs
// and not one for each time. Everything from the first to the last character
// that does not is one piece, which leaves joining, accents, emoji sequences
// and right-to-left order to the host's text engine.
func pieces(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, end := shapedSpan(text)
		for offset := 0; offset < len(text); {
			_, length := utf8.DecodeRuneInString(text[offset:])
			if offset == start {
				length = end - start
			}
			if !yield(text[offset : offset+length]) {
				return
			}
			offset += length
		}
	}
}

// shapedSpan returns the bytes that must be drawn together, or -1 and -1.
func shapedSpan(text string) (start, end int) {
	start = strings.IndexFunc(text, needsShaping)
	if start < 0 {
		return -1, -1
	}
	if first, _ := utf8.DecodeRuneInString(text[start:]); unicode.IsMark(first) {
		_, baseLength := utf8.DecodeLastRuneInString(text[:start])
		start -= baseLength
	}
	last := strings.LastIndexFunc(text, needsShaping)
	_, lastLength := utf8.DecodeRuneInString(text[last:])
	return start, last + lastLength
}

func needsShaping(character rune) bool {
	const firstCombiningMark = '\u0300'
	return character >= firstCombiningMark && !unicode.Is(standalone, character)
}

// standalone lists the blocks beyond Latin whose characters keep their shape
// and order whatever is beside them.
var standalone = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0370, Hi: 0x0482, Stride: 1}, // Greek and Cyrillic
	{Lo: 0x2010, Hi: 0x2027, Stride: 1}, // dashes, quotation marks and dots
	{Lo: 0x3000, Hi: 0x3029, Stride: 1}, // CJK punctuation
	{Lo: 0x3041, Hi: 0x3096, Stride: 1}, // hiragana
	{Lo: 0x30a0, Hi: 0x30ff, Stride: 1}, // katakana
	{Lo: 0x4e00, Hi: 0x9fff, Stride: 1}, // CJK ideographs
	{Lo: 0xac00, Hi: 0xd7a3, Stride: 1}, // Hangul syllables
	{Lo: 0xff01, Hi: 0xff60, Stride: 1}, // full-width forms
}}
