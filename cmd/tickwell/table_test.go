package main

import (
	"os"
	"strings"
	"testing"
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
