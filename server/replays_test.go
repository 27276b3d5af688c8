package server_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/tickwell/tickwell/client"
)

func TestReplayThatTheDiskRefusedIsWrittenLaterAndPrivately(t *testing.T) {
	t.Parallel()
	var heard ledger
	rules := withBonus("1")
	n := start(t, rules, heard.listen)
	replays := filepath.Join(n.config.DataDir, "replays")
	if os.Remove(replays) != nil || os.WriteFile(replays, nil, 0o600) != nil {
		t.Fatal("cannot put a file in the folder's way")
	}
	core := n.client()
	session := core.Join(rules, client.Options{})
	n.playOn(session)
	session.Leave()
	heard.await(n, session.Header().ID)
	_ = os.Remove(replays)
	n.until("the record is gone", func() bool { return n.records() == 0 })
	if _, refusal := n.replay(session.Header().ID, core.Token); refusal != nil {
		t.Fatal(refusal)
	}
	n.stop()
	_ = fs.WalkDir(os.DirFS(n.config.DataDir), ".", func(path string, entry fs.DirEntry, _ error) error {
		if info, _ := entry.Info(); path != "." && info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %s", path, info.Mode())
		}
		return nil
	})
}
