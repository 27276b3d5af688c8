package atlas

import (
	"encoding/json"
	"image"
	"io"
)

// appName marks the files that this package wrote.
const appName = "tickwell"

// jsonPage is TexturePacker's "JSON hash" format.
type jsonPage struct {
	Frames map[string]jsonFrame `json:"frames"`
	Meta   jsonMeta             `json:"meta"`
}

type jsonFrame struct {
	Frame            jsonRectangle `json:"frame"`
	Rotated          bool          `json:"rotated"`
	Trimmed          bool          `json:"trimmed"`
	SpriteSourceSize jsonRectangle `json:"spriteSourceSize"`
	SourceSize       jsonSize      `json:"sourceSize"`
}

type jsonMeta struct {
	App       string   `json:"app"`
	Image     string   `json:"image"`
	Format    string   `json:"format"`
	Size      jsonSize `json:"size"`
	Scale     string   `json:"scale"`
	Following []string `json:"related_multi_packs,omitempty"`
}

type jsonRectangle struct {
	X int `json:"x"`
	Y int `json:"y"`
	jsonSize
}

type jsonSize struct {
	Width  int `json:"w"`
	Height int `json:"h"`
}

func sizeToJSON(size image.Point) jsonSize {
	return jsonSize{Width: size.X, Height: size.Y}
}

// WriteJSON describes the page in TexturePacker's JSON hash format, which Pixi and Phaser read.
func (p Page) WriteJSON(writer io.Writer) error {
	document := jsonPage{
		Frames: map[string]jsonFrame{},
		Meta: jsonMeta{
			App:    appName,
			Image:  p.Name + ".png",
			Format: "RGBA8888",
			Size:   sizeToJSON(p.Image.Rect.Size()),
			Scale:  decimal(p.Scale),
		},
	}
	for _, name := range p.Following {
		document.Meta.Following = append(document.Meta.Following, name+".json")
	}
	for _, frame := range p.Frames {
		size := sizeToJSON(frame.Bounds.Size())
		document.Frames[frame.Name] = jsonFrame{
			Frame:            jsonRectangle{X: frame.Bounds.Min.X, Y: frame.Bounds.Min.Y, jsonSize: size},
			Trimmed:          frame.Bounds.Size() != frame.SourceSize,
			SpriteSourceSize: jsonRectangle{X: frame.Offset.X, Y: frame.Offset.Y, jsonSize: size},
			SourceSize:       sizeToJSON(frame.SourceSize),
		}
	}
	encoder := json.NewEncoder(writer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
