package tilemap

import (
	"fmt"
	"slices"

	"github.com/tickwell/tickwell/content/tilemap/internal/sheet"
)

// meaning is what one cell of a grid holds. Either part may be missing.
type meaning struct {
	tile   string
	object *entry
}

// meaningOf goes by a cell's text, or else by its fill. Under an object with no
// tile of its own, the fill gives the tile.
func (l *legend) meaningOf(cell sheet.Cell) (meaning, error) {
	drawn, err := l.entryOf(cell)
	if drawn == nil {
		return meaning{}, err
	}
	result := meaning{tile: drawn.tile}
	// A merged range is one large object, but many tiles.
	if drawn.object != "" && !cell.Merged {
		result.object = drawn
	}
	if result.tile != "" || cell.Fill == "" || cell.Fill == drawn.fill {
		return result, nil
	}
	under, err := l.entryOfFill(cell.Fill)
	if err != nil {
		return meaning{}, err
	}
	result.tile = under.tile
	return result, nil
}

func (l *legend) entryOf(cell sheet.Cell) (*entry, error) {
	switch {
	case cell.Text != "":
		return l.entryOfSymbol(cell.Text)
	case cell.Fill != "":
		return l.entryOfFill(cell.Fill)
	}
	return nil, nil
}

func (l *legend) entryOfSymbol(symbol string) (*entry, error) {
	if exact := l.bySymbol[symbol]; exact != nil {
		return exact, nil
	}
	if alike := l.byLooseSymbol[loosely(symbol)]; len(alike) == 1 {
		return alike[0], nil
	}
	return nil, fmt.Errorf("%q is not in the legend", symbol)
}

// entryOfFill prefers a plain tile, because objects are often shown on the colour of the tile that they stand on.
func (l *legend) entryOfFill(fill string) (*entry, error) {
	candidates := l.byFill[fill]
	plain := slices.DeleteFunc(slices.Clone(candidates), func(candidate *entry) bool { return candidate.object != "" })
	if len(plain) > 0 {
		candidates = plain
	}
	if len(candidates) == 0 {
		return nil, fmt.Errorf("the fill colour %s is not in the legend", fill)
	}
	first := candidates[0]
	for _, other := range candidates[1:] {
		if other.tile != first.tile || other.object != "" {
			return nil, fmt.Errorf("the legend has the fill colour %s at both %s and %s; type a symbol here, or change one colour",
				fill, first.place.Cell(), other.place.Cell())
		}
	}
	return first, nil
}
