package asset

import (
	"encoding/json"
	"fmt"
)

// AtlasPage is one texture of an atlas, in TexturePacker's JSON hash format.
type AtlasPage struct {
	Frames map[string]AtlasFrame `json:"frames"`
	Meta   AtlasMeta             `json:"meta"`
}

// AtlasMeta describes a page as a whole. Its file names are relative to the page's.
type AtlasMeta struct {
	Image string    `json:"image"`
	Size  AtlasArea `json:"size"`
	// Scale is the page's pixels to a pixel of the original art.
	Scale json.Number `json:"scale"`
	// Following names the atlas's other pages.
	Following []string `json:"related_multi_packs"`
}

// AtlasFrame is one sprite, in the page's pixels.
type AtlasFrame struct {
	// Frame is the place on the page, with the size from before any rotation.
	Frame AtlasArea `json:"frame"`
	// Rotated sprites lie on the page turned a quarter clockwise.
	Rotated bool `json:"rotated"`
	// Trimmed is where the frame lies in the sprite's whole Size.
	Trimmed AtlasArea `json:"spriteSourceSize"`
	Size    AtlasArea `json:"sourceSize"`
}

// AtlasArea is a rectangle, or a size alone.
type AtlasArea struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"w"`
	Height int `json:"h"`
}

// maxScale keeps a sprite's size finite.
const maxScale = 1 << 16

// ParseAtlasPage reads a page's JSON, and checks that its sprites are on it.
func ParseAtlasPage(data []byte) (*AtlasPage, error) {
	page := AtlasPage{Meta: AtlasMeta{Scale: "1"}}
	if err := json.Unmarshal(data, &page); err != nil {
		return nil, fmt.Errorf("it is not in TexturePacker's JSON hash format: %w", err)
	}
	if page.Meta.Image == "" || page.Meta.Size.Width <= 0 || page.Meta.Size.Height <= 0 || page.Scale() < 1.0/maxScale || page.Scale() > maxScale {
		return nil, fmt.Errorf("its meta must give an image, a size above zero, and a scale from 1/%d to %[1]d", maxScale)
	}
	for name, sprite := range page.Frames {
		packed := sprite.Frame
		if sprite.Rotated {
			packed.Width, packed.Height = packed.Height, packed.Width
		}
		if !packed.within(page.Meta.Size) {
			return nil, fmt.Errorf("%s: its frame is not on the page", name)
		}
		if !sprite.Trimmed.within(sprite.Size) {
			return nil, fmt.Errorf("%s: its spriteSourceSize is not within its sourceSize", name)
		}
	}
	return &page, nil
}

// Scale is the page's pixels to a pixel of the original art.
func (p *AtlasPage) Scale() float32 {
	scale, _ := p.Meta.Scale.Float64() // What is not a number gives 0, which parsing refuses.
	return float32(scale)
}

func (a AtlasArea) within(size AtlasArea) bool {
	return min(a.X, a.Y, size.Width, size.Height) >= 0 && a.Width > 0 && a.Height > 0 && a.Width <= size.Width-a.X && a.Height <= size.Height-a.Y
}
