package version

import (
	"os"
	"strings"
	"testing"
)

func TestEverythingThatRepeatsTheNumberAgrees(t *testing.T) {
	manifest, tarball := `"version": "`+Number+`"`, "tickwell-sdk-"+Number+".tgz"
	for file, want := range map[string]string{
		"sdk/web/package.json": manifest, "sdk/csharp/package.json": manifest,
		"examples/pixi/package.json": tarball, "examples/relay/package.json": tarball,
		"docs/typescript.md": tarball, "docs/cocos.md": tarball,
	} {
		if text, err := os.ReadFile("../../" + file); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s (%v)", file, want, err)
		}
	}
}
