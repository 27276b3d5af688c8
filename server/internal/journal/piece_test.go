package journal

import "testing"

// A segment is written over, so a torn write can leave a new name and offset before an old entry.
func TestPieceThatIsTornAnywhereIsVoid(t *testing.T) {
	old, fresh := appendPiece(nil, "match.1", 100, frame(1)), appendPiece(nil, "match.2", 120, frame(2))
	for written := range fresh {
		torn := string(fresh[:written]) + string(old[written:])
		if piece, size := CutPiece([]byte(torn)); size > 0 && torn != string(old) && torn != string(fresh) {
			t.Errorf("after %d bytes, %x passes for offset %d of %s", written, piece.Data, piece.Offset, piece.Name)
		}
	}
}
