package atlas

import (
	"fmt"
	"image"
	"io"
	"text/template"
)

// The html function escapes exactly the characters that XML text must not hold.
var plistTemplate = template.Must(template.New("plist").Funcs(template.FuncMap{
	"pair":         pair,
	"centreOffset": centreOffset,
}).Parse(`<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
  <dict>
    <key>frames</key>
    <dict>
{{- range .Frames}}
      <key>{{html .Name}}</key>
      <dict>
        <key>aliases</key>
        <array/>
        <key>spriteOffset</key>
        <string>{{centreOffset .}}</string>
        <key>spriteSize</key>
        <string>{{pair .Bounds.Size}}</string>
        <key>spriteSourceSize</key>
        <string>{{pair .SourceSize}}</string>
        <key>textureRect</key>
        <string>{{printf "{%s,%s}" (pair .Bounds.Min) (pair .Bounds.Size)}}</string>
        <key>textureRotated</key>
        <false/>
      </dict>
{{- end}}
    </dict>
    <key>metadata</key>
    <dict>
      <key>format</key>
      <integer>3</integer>
      <key>pixelFormat</key>
      <string>RGBA8888</string>
      <key>premultiplyAlpha</key>
      <false/>
      <key>realTextureFileName</key>
      <string>{{html .Name}}.png</string>
      <key>size</key>
      <string>{{pair .Image.Rect.Size}}</string>
      <key>textureFileName</key>
      <string>{{html .Name}}.png</string>
    </dict>
  </dict>
</plist>
`))

// WritePlist describes the page in format 3 of Cocos's property lists.
func (p Page) WritePlist(writer io.Writer) error {
	return plistTemplate.Execute(writer, p)
}

func pair(point image.Point) string {
	return fmt.Sprintf("{%d,%d}", point.X, point.Y)
}

// centreOffset leads from the source's centre to the trimmed part's, with y up. It may end in a half.
func centreOffset(frame Frame) string {
	before := frame.Offset
	after := frame.SourceSize.Sub(frame.Offset).Sub(frame.Bounds.Size())
	return fmt.Sprintf("{%s,%s}", decimal(float64(before.X-after.X)/2), decimal(float64(after.Y-before.Y)/2))
}
