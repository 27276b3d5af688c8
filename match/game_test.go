package match_test

import (
	"strings"
	"testing"

	"github.com/tickwell/tickwell/match"
)

func TestRulesThatDifferGetTheRemedyThatFits(t *testing.T) {
	for _, each := range []struct{ server, client, remedy string }{
		{"1f", "2e", "update the package"},
		{"dev-1f", "dev-2e", "update the package"},
		{"1f", "dev-2e", "plain go build"},
		{"dev-1f", "2e", "plain go build"},
	} {
		refusal := match.Game{Version: each.server}.Check(match.Game{Version: each.client})
		if refusal == nil || refusal.Code != match.CodeRulesDiffer || !strings.Contains(refusal.Error(), each.remedy) {
			t.Errorf("%s against %s: %v, want %q", each.server, each.client, refusal, each.remedy)
		}
	}
}
