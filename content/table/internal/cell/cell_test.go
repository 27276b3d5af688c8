package cell

import (
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/table/internal/schema"
)

type example struct{ typeText, text, want string }

var values = []example{
	{"int", "+007", "7"}, {"int", "12.0", "12"}, {"int", "1e3", "1000"}, {"int", "1,234", "1234"},
	{"int", "1.234.567", "1234567"}, {"int", "1\u00a0234", "1234"}, {"int", "−５", "-5"}, {"uint", "0xFF", "255"},
	{"long", "9007199254740993", "9007199254740993"}, {"ulong", "18446744073709551615", "18446744073709551615"},
	{"float", "4.4000000000000004", "4.4"}, {"float", "3.141592653589793", "3.141592653589793"},
	{"float", "1,234.5", "1234.5"}, {"float", "1.234,5", "1234.5"}, {"float", "0,125", "0.125"},
	{"float", "12.5%", "0.125"}, {"float", "-0", "0"}, {"float", "1E-9", "1e-09"},
	{"fixed", "0.33", "0.33"}, {"fixed", "5.7000000000000002", "5.7"}, {"fixed", "7%", "0.07"},
	{"fixed", "123456789012345.5", "123456789012345.5"},
	{"int#range=(0,5]", "5", "5"}, {"int#range=1..", "99", "99"},
	{"bool", "TRUE", "true"}, {"bool", "否", "false"}, {"int?", "", "null"},
	{"string", "<b>\"a\"\r\nb", `"<b>\"a\"\nb"`},
	{"enum(light,heavy)", "HEAVY", `"heavy"`}, {"enum(a=5,b)", "b", "6"}, {"enum(a=5,b)", "5", "5"},
	{"date", "2027/1/31", `"2027-01-31T00:00:00Z"`}, {"date", "05.01.2027", `"2027-01-05T00:00:00Z"`},
	{"date", "Jan 31, 2027", `"2027-01-31T00:00:00Z"`}, {"date", "2027年1月31日", `"2027-01-31T00:00:00Z"`},
	{"date", "20270131", `"2027-01-31T00:00:00Z"`}, {"date", "1/31/2027 6:30 pm", `"2027-01-31T18:30:00Z"`},
	{"date#zone=+08:00", "46418.770833333", `"2027-01-31T18:30:00+08:00"`},
	{"date#zone=Europe/Paris", "2027-07-01 12:00", `"2027-07-01T12:00:00+02:00"`},
	{"date#zone=Europe/Paris", "2027-07-01T12:00:00.5-05:00", `"2027-07-01T12:00:00.5-05:00"`},
	{"int[]", "1, 2，3,", "[1, 2, 3]"}, {"array,int", "[1;2]", "[1, 2]"}, {"float[]", "1,5|2,5", "[1.5, 2.5]"},
	{"(list#sep=;),string", "a,b;c", `["a,b", "c"]`}, {"string[]", `"a,b", c|d`, `["a,b", "c|d"]`},
	{"string[]", `5" gun, 6" gun`, `["5\" gun", "6\" gun"]`}, {"list<int?>", "1,,3", "[1, null, 3]"},
	{"int[][]", "1,2;3", "[[1, 2], [3]]"}, {"int[][]", "1,2", "[[1, 2]]"},
	{"int[][]", "[[1,2],[3]]", "[[1, 2], [3]]"}, {"int[][]", "[1,2],[3]", "[[1, 2], [3]]"},
	{"(list#sep=|),(list#sep=;),int", "1;2|3", "[[1, 2], [3]]"},
	{"(map#sep=,),int,string", "1,a,2,b", `{"1": "a", "2": "b"}`}, {"(map#sep=:;),int,int", "1:2;3:4", `{"1": 2, "3": 4}`},
	{"map<string,int>", `{"a": 1, "b": 2}`, `{"a": 1, "b": 2}`}, {"map<string,string>", "at=12:30", `{"at": "12:30"}`},
	{"{x:int,y:int}", "1,2", `{"x": 1, "y": 2}`}, {"{x:int,y:int?}", "X:1", `{"x": 1, "y": null}`},
	{"{x:int,y:int}[]", `[{"y":2,"x":1}]`, `[{"x": 1, "y": 2}]`},
	{"[]", "1,a,true", `[1, "a", true]`}, {"[{}]", "a:1;b:x,a:2", `[{"a": 1, "b": "x"}, {"a": 2}]`},
	{"json", `{ "a": [1] }`, `{"a":[1]}`},
}

var faults = []example{
	{"int", "fast", "not a number"}, {"int", "-", "not a number"}, {"int", "1-2", "not a number"},
	{"int", "1.5", "not a whole number"}, {"int", "1.000", "could be 1 or 1000"},
	{"int", "3000000000", "does not fit"}, {"byte", "-1", "does not fit"}, {"long", "1.23457E+11", "lost digits"},
	{"float", "1,234", "could be 1234 or 1.234"}, {"float", "NaN", "not a number"}, {"float", "1e999", "not a number"},
	{"fixed", "1e15", "out of range"}, {"int#range=(0,5]", "", "0 is outside"}, {"int[]#range=1..5", "1,6", "item 2: 6 is outside"},
	{"bool", "2", "not true or false"}, {"enum(a,b)", "c", "not one of a, b"}, {"enum(a,b)", "", "empty"},
	{"date", "01/02/2027", "could be 2027-02-01 or 2027-01-02"}, {"date", "2027", "not a date"},
	{"date", "2027-02-30", "not a date"}, {"date#zone=Europe/Paris", "2027-03-28 02:30", "clocks skip it"},
	{"int[]", "1,,2", "item 2 is empty"}, {"set,int", "1,1", "twice"},
	{"map<int,int>", "1:2,1:3", "twice"}, {"map<int,int>", "1,2,3", "has no value"},
	{"{x:int,y:int}", "1", "has 2 fields"}, {"{x:int,y:int}", "x:1,z:2", "does not name a field"}, {"json", "{a", "not JSON"},
	{"list", "", "needs the type of its items"}, {"map<float,int>", "", "keys must be"}, {"int#uniqe", "", "no such attribute"},
	{"int#range=5..1", "", "not a range"}, {"date#zone=Local", "", "not a time zone"}, {"enum(a,A)", "", "its own name"},
}

func encode(typeText, text string) ([]byte, error) {
	column, err := schema.ParseColumn(typeText)
	if err != nil {
		return nil, err
	}
	return new(Encoder).Append(nil, column.Type, text)
}

func TestValues(t *testing.T) {
	for _, test := range values {
		if got, err := encode(test.typeText, test.text); err != nil || string(got) != test.want {
			t.Errorf("%s %q: got %s, %v; want %s", test.typeText, test.text, got, err, test.want)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, test := range faults {
		if got, err := encode(test.typeText, test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %q: got %s, %v; want %q", test.typeText, test.text, got, err, test.want)
		}
	}
}

func TestSerialDatesFromOldMacs(t *testing.T) {
	encoder := Encoder{Dates1904: true, Zone: "+01:00"}
	got, err := encoder.Append(nil, &schema.Type{Kind: schema.Date}, "44956")
	if want := `"2027-01-31T00:00:00+01:00"`; string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
