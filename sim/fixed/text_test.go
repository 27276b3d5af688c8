package fixed_test

import (
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickwell/tickwell/sim/fixed"
)

func TestParseMatchesBigRationals(t *testing.T) {
	decimals := rapid.StringMatching(`[-+]?[0-9]{1,16}(\.[0-9]{1,24})?([eE][-+]?[12]?[0-9])?`)
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(decimals, 20, 20).Draw(t, "texts") {
			exact, _ := new(big.Rat).SetString(text)
			exact.Mul(exact, big.NewRat(int64(fixed.One), 1))
			// FloatString rounds halves away from zero, as Parse must.
			want, _ := new(big.Int).SetString(exact.FloatString(0), 10)
			got, err := fixed.Parse(text)
			if want.IsInt64() != (err == nil) || err == nil && int64(got) != want.Int64() {
				t.Fatalf("Parse(%q) = %d, %v; want %d", text, got, err, want)
			}
		}
	})
}

func TestParseAtTheLimits(t *testing.T) {
	for text, want := range map[string]fixed.Num{
		"0.00000762939453125":     1, // exactly half a step
		"-0.00000762939453125":    -1,
		"0.000007629394531249999": 0,
		"0.9999999":               fixed.One,
		".5":                      fixed.Half,
		"2.":                      2 * fixed.One,
		"0e99999999999":           0,
		"1e-99999999999":          0,
	} {
		if got, err := fixed.Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for cause, texts := range map[string][]string{
		"is not a number": {"", "-", ".", "fast", "1.2.3", "--1", "-+1", " 1", "1e", "e1", "0x10", "NaN", "1e-99999999999x"},
		"is out of range": {"140737488355328", "-140737488355328.1", "1e15", "1e99999999999"},
	} {
		for _, text := range texts {
			if _, err := fixed.Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("Parse(%q) gave error %v, want one that says it %s", text, err, cause)
			}
		}
	}
}

func TestStringIsTheShortestThatParsesBack(t *testing.T) {
	for n := range fixed.One {
		text := n.String()
		if back, err := fixed.Parse(text); back != n || err != nil {
			t.Fatalf("%d prints as %s, which parses as %d, %v", n, text, back, err)
		}
		if _, fraction, found := strings.Cut(text, "."); found {
			shorter := big.NewRat(int64(n), int64(fixed.One)).FloatString(len(fraction) - 1)
			if back, _ := fixed.Parse(shorter); back == n {
				t.Fatalf("%d prints as %s, but %s would do", n, text, shorter)
			}
		}
	}
}

func TestJSONKeepsEveryBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := anyVec.Draw(t, "vector")
		data, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got fixed.Vec
		if err := json.Unmarshal(data, &got); got != want || err != nil {
			t.Fatalf("%v became %s, then %v, %v", want, data, got, err)
		}
	})
}

func TestJSONTakesStringsAndNull(t *testing.T) {
	got := fixed.Vec{Y: fixed.One}
	err := json.Unmarshal([]byte(`{"X": "0.5", "Y": null}`), &got)
	if want := (fixed.Vec{X: fixed.Half, Y: fixed.One}); got != want || err != nil {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	err = json.Unmarshal([]byte(`{"X": "fast"}`), &got)
	if err == nil || err.Error() != `"fast" is not a number` {
		t.Errorf("got error %v for a word", err)
	}
}
