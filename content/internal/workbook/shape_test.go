package workbook

import (
	"fmt"
	"strings"
	"testing"
)

func TestShapeOfXMLIsLimited(t *testing.T) {
	repeat := strings.Repeat
	for _, each := range []struct{ text, want string }{
		{repeat("<a>", maxDepth) + repeat("</a>", maxDepth) + "<a>" + repeat("<b/><c></c>", 1000) + repeat("x", 2*maxTagBytes), "<nil>"},
		{"<row>" + repeat("<c/>", 16384) + "</row>", "<nil>"},
		{repeat("<\x00a\x00>\x00<\x00/\x00a\x00>\x00", 100), "<nil>"},
		{repeat("<a>", maxDepth+1), "nest over 64 deep"},
		{repeat(`<a b="/>" c='"'><!-- </a> --><![CDATA[ > </a> ]]><? > </a> ?>`, maxDepth+1), "nest over 64 deep"},
		{`<row r="1">` + repeat("<c/>", 20000), "holds over 16385 others"},
		{repeat("<a/>", maxLoadedElements+1), "over 1000000 elements"},
		{"<a " + repeat(`b="" `, maxTagBytes/4) + "/>", "a tag has over"},
	} {
		if got := fmt.Sprint(checkShape(strings.NewReader(each.text), true)); !strings.Contains(got, each.want) {
			t.Errorf("%.40q gives %s, not %s", each.text, got, each.want)
		}
	}
}

func TestRowOfCSVIsLimited(t *testing.T) {
	long := strings.Repeat("a,\n", maxRowBytes/2)
	if _, err := CSVText("short.csv", []byte(`"a ""quote"""`+"\n"+long)); err != nil {
		t.Error(err)
	}
	for _, row := range []string{strings.Repeat(",", maxRowBytes+1), `"` + long + `"`} {
		if _, err := CSVText("long.csv", []byte("a\n"+row)); err == nil || !strings.Contains(err.Error(), "line 2 starts a row") {
			t.Errorf("%.10q gives %v", row, err)
		}
	}
}
