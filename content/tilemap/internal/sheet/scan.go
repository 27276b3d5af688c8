package sheet

import (
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	// shownDigits is how many digits of a number Excel shows; it stores 1.1 with 17.
	shownDigits = 15
	// maxUsedRow lies below the tallest stack of layers. It stops the scan of a sheet that is painted all the way down.
	maxUsedRow = 20_000
)

// scanner streams a sheet's XML for what excelize gives only by loading all of
// it: fills, merged ranges and the types of values.
type scanner struct {
	sheet *Sheet
	fills palette
	// at is the last cell seen, since a row or a cell may leave out its position.
	at            image.Point
	lastTextRow   int
	styledColumns int
	merges        []image.Rectangle
}

type cellElement struct {
	Name    string    `xml:"r,attr"`
	Style   int       `xml:"s,attr"`
	Type    string    `xml:"t,attr"`
	Formula *struct{} `xml:"f"`
	Value   *string   `xml:"v"`
}

func (s *scanner) scan(source io.Reader) error {
	decoder := xml.NewDecoder(source)
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if element, isStart := token.(xml.StartElement); isStart {
			err = s.handle(decoder, element)
		}
		if err != nil {
			return err
		}
	}
}

func (s *scanner) handle(decoder *xml.Decoder, element xml.StartElement) error {
	switch element.Name.Local {
	case "col":
		return s.addColumns(element)
	case "row":
		s.at = image.Pt(0, max(number(element, "r"), s.at.Y+1))
		if styled, _ := strconv.ParseBool(attribute(element, "customFormat")); styled && s.at.Y <= maxUsedRow {
			s.sheet.rowFills[s.at.Y] = s.fills.fill(number(element, "s"))
		}
	case "c":
		var cell cellElement
		if err := decoder.DecodeElement(&cell, &element); err != nil {
			return err
		}
		return s.addCell(cell)
	case "mergeCell":
		return s.addMerge(attribute(element, "ref"))
	}
	return nil
}

func (s *scanner) addColumns(element xml.StartElement) error {
	fill, last := s.fills.fill(number(element, "style")), min(number(element, "max"), excelize.MaxColumns)
	for column := max(number(element, "min"), 1); column <= last; column++ {
		s.sheet.columnFills[column] = fill
		s.styledColumns++
	}
	// Some writers style all columns and then a few again. Doing so without end only takes time.
	if s.styledColumns > 4*excelize.MaxColumns {
		return errors.New("the sheet is damaged: its ranges of columns overlap")
	}
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, candidate := range element.Attr {
		if candidate.Name.Local == name {
			return candidate.Value
		}
	}
	return ""
}

// number gives 0 for a missing attribute, which is the format's default.
func number(element xml.StartElement, name string) int {
	value, _ := strconv.Atoi(attribute(element, name))
	return value
}

func pointOf(cellName string) (point image.Point, err error) {
	point.X, point.Y, err = excelize.CellNameToCoordinates(cellName)
	return point, err
}

func (s *scanner) addCell(element cellElement) (err error) {
	s.at.X++
	if element.Name != "" {
		if s.at, err = pointOf(element.Name); err != nil {
			return err
		}
	}
	cell := Cell{Fill: s.fills.fill(element.Style)}
	holdsText := false
	switch {
	case element.lacksResult():
		s.sheet.Uncalculated = append(s.sheet.Uncalculated, s.at)
		return s.sheet.budget.spend(1)
	case element.Type == "b" && element.Value != nil:
		cell.Text = strings.ToUpper(strconv.FormatBool(*element.Value == "1"))
	case element.Type != "" && element.Type != "n":
		holdsText, s.lastTextRow = true, s.at.Y
	case element.Value != nil:
		cell.Text = shownNumber(*element.Value)
	}
	if !holdsText && cell.Text == "" && cell.Fill == s.sheet.inheritedFill(s.at) {
		return nil
	}
	if s.at.Y > maxUsedRow && (holdsText || cell != Cell{}) {
		return fmt.Errorf("%s has text or a fill below the limit of %d rows; clear what is not part of the map",
			s.sheet.PlaceOf(s.at).Cell(), maxUsedRow)
	}
	s.sheet.cells[s.at] = cell
	return s.sheet.budget.spend(1)
}

// lacksResult reports a formula that no program has calculated. Only a formula for text can give nothing.
func (c cellElement) lacksResult() bool {
	return c.Formula != nil && (c.Value == nil || (*c.Value == "" && c.Type != "str"))
}

func shownNumber(stored string) string {
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', shownDigits, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func (s *scanner) addMerge(reference string) error {
	from, to, isRange := strings.Cut(reference, ":")
	if !isRange {
		return nil
	}
	first, badFirst := pointOf(from)
	last, badLast := pointOf(to)
	if errors.Join(badFirst, badLast) != nil {
		return fmt.Errorf("the merged range %q is not a range of cells", reference)
	}
	s.merges = append(s.merges, image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}.Canon())
	return s.sheet.budget.spend(1)
}

func (s *scanner) spreadMerges() error {
	for _, merge := range s.merges {
		first := s.sheet.At(merge.Min)
		cost := int64(merge.Dx()) * int64(merge.Dy()) * int64(1+len(first.Text)/textPerCell)
		if err := s.sheet.budget.spend(int(min(cost, maxCells))); err != nil {
			return err
		}
		for y := merge.Min.Y; y < merge.Max.Y; y++ {
			for x := merge.Min.X; x < merge.Max.X; x++ {
				s.sheet.cells[image.Pt(x, y)] = Cell{Text: first.Text, Fill: first.Fill, Merged: true}
			}
		}
		s.sheet.cells[merge.Min] = first
	}
	return nil
}
