package sheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestLongTextThatIsRepeatedIsRefused(t *testing.T) {
	row := Row{Number: 1, Cells: slices.Repeat([]string{strings.Repeat("a", 1<<20)}, 513)}
	repeating := &Sheet{read: func() (Row, error) { return row, nil }}
	if _, more := repeating.Next(); more || !strings.Contains(fmt.Sprint(repeating.Err()), "limit of 512 MiB of text") {
		t.Errorf("got %v", repeating.Err())
	}
}
