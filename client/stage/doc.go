// Package stage turns sprites, rectangles and text into draw lists, and keeps
// the state of the keyboard and the pointer.
//
// It does no I/O. A host calls [Stage.Begin], lets the game draw, and hands the
// [DrawList] to the graphics card. Things appear in the order drawn, and a draw
// call lasts until the texture changes; rectangles and text share one texture.
// Once its buffers have grown and its glyphs are known, a frame allocates
// nothing.
//
// The screen is measured in logical pixels (CSS pixels in a browser) from its
// top left corner, with Y pointing down. A [Camera] maps other units onto it.
package stage
