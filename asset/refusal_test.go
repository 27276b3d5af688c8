package asset_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/asset"
)

func TestSizesThatGzipCannotGiveAreRefused(t *testing.T) {
	for blob, possible := range map[asset.Blob]bool{
		{Size: 20, PlainSize: asset.MaxFileSize}: false, {Size: 0, PlainSize: 1}: false, {Size: 1000, PlainSize: 1_000_000}: true, {}: true,
	} {
		if _, err := asset.ParseFile(asset.File{Path: "a", Blob: blob}.String()); (err == nil) != possible {
			t.Errorf("%d bytes from %d: %v", blob.PlainSize, blob.Size, err)
		}
	}
	short := asset.Manifest{Game: "a", Channel: "a", Version: 1, Attached: []byte("a")}
	short.List = asset.Blob{Hash: sha256.Sum256(short.Attached), Size: 1 << 20, PlainSize: asset.MaxListSize}
	if _, err := asset.ParseManifest(short.Encode()); err == nil {
		t.Error("an attached list passes for a longer one")
	}
}

func TestAtlasNumbersThatOverflowAreRefused(t *testing.T) {
	for _, change := range [][2]string{{`"0.5"`, "1e300"}, {`"0.5"`, "1e-44"}, {`"w":5`, `"w":-9223372036854775808`}} {
		if _, err := asset.ParseAtlasPage([]byte(strings.Replace(goodPage, change[0], change[1], 1))); err == nil {
			t.Errorf("%s passes", change[1])
		}
	}
}

func TestNewerMapIsNamedAsSuch(t *testing.T) {
	if _, err := asset.ParseMap([]byte(`{"rows":7,"format":2}`)); !strings.Contains(fmt.Sprint(err), "format 2") {
		t.Errorf("got %v", err)
	}
}
