package sheet

import (
	"errors"
	"fmt"
)

// uncalculated stands in a cell whose formula was saved without a result.
const uncalculated = "#UNCALCULATED!"

// Fault returns an error if a cell's text is not a value but the failure of a formula.
func Fault(text string) error {
	switch text {
	case uncalculated:
		return errors.New("the formula has no stored result; open the workbook in a spreadsheet program and save it")
	case "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!":
		return fmt.Errorf("the formula gives %s", text)
	}
	return nil
}
