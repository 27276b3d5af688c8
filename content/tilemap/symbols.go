package tilemap

import (
	"unicode"
	"unicode/utf16"
)

// spareLetters is where symbols are taken from. After ASCII it goes on with
// Chinese characters, an unbroken run that is longer than any legend.
var spareLetters = [][2]rune{{'a', 'z'}, {'A', 'Z'}, {'0', '9'}, {'一', '龥'}}

// tileSymbols gives each tile the one character that stands for it in the JSON:
// its own symbol if that is a single character, and otherwise a spare letter.
func (l *legend) tileSymbols() map[string]rune {
	symbols := map[string]rune{}
	for _, next := range l.entries {
		letters := []rune(next.symbol)
		if next.tile == "" || next.object != "" || symbols[next.tile] != 0 || len(letters) != 1 {
			continue
		}
		// JavaScript and C# index strings by UTF-16 unit.
		if unicode.IsPrint(letters[0]) && utf16.RuneLen(letters[0]) == 1 {
			symbols[next.tile] = letters[0]
		}
	}
	spare := l.spareSymbols()
	for _, next := range l.entries {
		if next.tile != "" && symbols[next.tile] == 0 {
			symbols[next.tile], spare = spare[0], spare[1:]
		}
	}
	return symbols
}

// spareSymbols lists a letter for each entry, none of which means anything in the sheet.
func (l *legend) spareSymbols() []rune {
	var spare []rune
	for _, run := range spareLetters {
		for letter := run[0]; letter <= run[1] && len(spare) < len(l.entries); letter++ {
			if l.bySymbol[string(letter)] == nil {
				spare = append(spare, letter)
			}
		}
	}
	return spare
}
