package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	hexDigits = 6
	white     = "#FFFFFF"
)

// palette holds the fill of each of a workbook's styles.
type palette []string

// readPalette does not use GetStyle, which loses every colour of a workbook that has no theme.
func readPalette(book *excelize.File) palette {
	if book.Styles == nil || book.Styles.CellXfs == nil || book.Styles.Fills == nil {
		return nil
	}
	fills := make(palette, len(book.Styles.CellXfs.Xf))
	for index, style := range book.Styles.CellXfs.Xf {
		if style.FillID != nil && *style.FillID >= 0 && *style.FillID < len(book.Styles.Fills.Fill) {
			fills[index] = fillColour(book, *style.FillID)
		}
	}
	return fills
}

func fillColour(book *excelize.File, id int) string {
	pattern := book.Styles.Fills.Fill[id].PatternFill
	// These have no one colour, but they are drawn, and must not pass for empty cells.
	if book.Styles.Fills.Fill[id].GradientFill != nil {
		return fmt.Sprintf("(gradient %d)", id)
	} else if pattern != nil && !slices.Contains([]string{"", "none", "solid"}, pattern.PatternType) {
		return fmt.Sprintf("(pattern %d)", id)
	}
	if pattern == nil || pattern.PatternType != "solid" || pattern.FgColor == nil || pattern.FgColor.Indexed < 0 {
		return ""
	}
	colour := pattern.FgColor
	base := book.GetBaseColor(colour.RGB, colour.Indexed, colour.Theme)
	if len(base) < hexDigits {
		return ""
	}
	fill := "#" + strings.ToUpper(withoutAlpha(excelize.ThemeColor(withoutAlpha(base), colour.Tint)))
	if fill == white {
		return ""
	}
	return fill
}

// withoutAlpha drops the leading alpha, which Excel ignores and writers set as they please.
func withoutAlpha(hex string) string {
	return hex[len(hex)-hexDigits:]
}

func (p palette) fill(style int) string {
	if style < 0 || style >= len(p) {
		return ""
	}
	return p[style]
}
