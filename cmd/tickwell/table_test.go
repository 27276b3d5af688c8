package main

import (
	"os"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/release"
)

func runTable(t *testing.T, arguments ...string) (messages string, err error) {
	t.Helper()
	var stderr strings.Builder
	command := tableCommand()
	command.SetErr(&stderr)
	command.SetOut(&stderr)
	command.SetArgs(append(arguments, "--cache", "cache"))
	err = command.ExecuteContext(t.Context())
	return stderr.String(), err
}

func TestTableCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("events.csv", []byte("opens#date,odds#int#group=s\n2027-01-31,5\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"converted: 1, unchanged: 0", "converted: 0, unchanged: 1", "holds server-only data, in events"} {
		if messages, err := runTable(t, "events.csv", "-o", "all"); err != nil || !strings.Contains(messages, want) {
			t.Errorf("got %q, %v; want %q", messages, err, want)
		}
	}

	if _, err := runTable(t, ".", "-o", "client", "--group", "client", "--zone", "+08:00"); err != nil {
		t.Fatal(err)
	}
	const want = "[\n  {\n    \"opens\": \"2027-01-31T00:00:00+08:00\"\n  }\n]\n"
	if got, err := os.ReadFile("client/events.json"); string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}

	if _, err := runTable(t, ".", "-o", "out", "--group", "players"); err == nil || !strings.Contains(err.Error(), "not a group") {
		t.Errorf("got %v", err)
	}
}

func TestServerOnlyColumnsAreNotPublished(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("events.csv", []byte("name#string,odds#int#group=s\nfair,5\n"), 0o600))
	runRelease(t, "keygen", "-o", "key")
	for _, group := range []string{"all", "server", "client"} {
		_, err := runTable(t, "events.csv", "-o", "data/tables", "--group", group)
		must(t, err)
		_, err = release.Publish(t.Context(), release.Options{Folder: "data", Key: "key", Mirrors: []string{"mirror"}})
		if refused := err != nil && strings.Contains(err.Error(), "events.json holds server-only data"); refused == (group == "client") || (err != nil && !refused) {
			t.Errorf("publishing the group %s: %v", group, err)
		}
	}
}
