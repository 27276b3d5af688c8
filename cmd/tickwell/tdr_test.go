package main

import (
	"strings"
	"testing"
)

const lobbySchema = "../../content/tdr/testdata/lobby.xml"

func runTDR(t *testing.T, input string, arguments ...string) (string, error) {
	t.Helper()
	var output strings.Builder
	command := tdrCommand()
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetIn(strings.NewReader(input))
	command.SetOut(&output)
	command.SetArgs(arguments)
	err := command.ExecuteContext(t.Context())
	return output.String(), err
}

func TestTDRConvertsMessages(t *testing.T) {
	const (
		document = `{"head":{"version":2,"length":11,"command":3},"body":{"chat":"hi"}}` + "\n"
		binary   = "\x02\x00\x0b\x03\x00\x00\x00\x03hi\x00"
	)
	for _, test := range []struct{ arguments, input, want string }{
		{"encode", document, binary},
		{"encode", "\ufeff" + document, binary},
		{"decode", binary, document},
		{"decode --hex", "02 000B 03\r\n00000003 686900\r\n", document},
		{"encode --hex --version 1", document, "01000403\n"},
		{"encode --hex --charset gbk", `{"body":{"chat":"坦"}}`, "02000b0300000003ccb900\n"},
	} {
		arguments := append(strings.Fields(test.arguments), lobbySchema, "--type", "Packet")
		if got, err := runTDR(t, test.input, arguments...); err != nil || got != test.want {
			t.Errorf("%s gave %q (%v), want %q", test.arguments, got, err, test.want)
		}
	}
}

func TestTDRPrintsSchemas(t *testing.T) {
	for flag, want := range map[string]string{
		"--typescript=false": `"versionindicator": "head.version"`,
		"--typescript":       "export interface Packet {",
	} {
		if got, err := runTDR(t, "", "schema", lobbySchema, flag); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s gave %q (%v), want it to hold %q", flag, got, err, want)
		}
	}
}

func TestTDRRefusalsPrintNothing(t *testing.T) {
	for arguments, want := range map[string]string{
		"shema":                               `unknown command "shema"`,
		"schema":                              "name one schema file",
		"schema absent.xml":                   "absent.xml: file does not exist",
		"decode " + lobbySchema:               "--type NAME",
		"decode --type Packet " + lobbySchema: "standard input: byte 0: Packet.head.version",
		"decode --hex --type Packet " + lobbySchema: "standard input: byte 1: --hex needs two hex digits",
		"encode --hex --type Packet " + lobbySchema: "standard input: line 1:",
	} {
		got, err := runTDR(t, "02zz", strings.Fields(arguments)...)
		if err == nil || !strings.Contains(err.Error(), want) || got != "" {
			t.Errorf("%s printed %q and gave %v, want only an error with %q", arguments, got, err, want)
		}
	}
}
