package tilemap

import (
	"errors"
	"fmt"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

// maxListed keeps one mistake in the legend from printing a line for every cell.
const maxListed = 50

// problems gathers what is wrong, so that one run reports all of it.
type problems struct {
	listed   []error
	unlisted int
}

func (p *problems) add(place workbook.Place, format string, arguments ...any) {
	if len(p.listed) == maxListed {
		p.unlisted++
		return
	}
	p.listed = append(p.listed, place.Errorf(format, arguments...))
}

func (p *problems) join() error {
	if p.unlisted > 0 {
		return fmt.Errorf("%w\nand %d more", errors.Join(p.listed...), p.unlisted)
	}
	return errors.Join(p.listed...)
}
