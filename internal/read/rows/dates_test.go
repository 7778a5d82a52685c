package rows

import (
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // for a machine that has no zones

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/testing/seeded"
)

func zone(t *testing.T, name string) *time.Location {
	t.Helper()
	found, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// times returns the time of each row of a column, then the notes or the error.
func times(t *testing.T, in *time.Location, cells ...string) string {
	r := New(t.Context(), "f", strings.NewReader("at\t\n"+strings.Join(cells, "\tx\n")+"\tx\n"), Options{Zone: in})
	cases := r.WantCases("")
	cases.WantTime("at")
	var all []string
	for err := r.Start(); err == nil && r.Next(); {
		instant, ok, err := cases.Time()
		switch {
		case err != nil:
			return err.Error()
		case ok:
			all = append(all, instant.Format(time.RFC3339Nano))
		default:
			all = append(all, "-")
		}
	}
	return strings.Join(append(append(all, r.Notes()...), cases.Notes()...), " ")
}

func TestTimesOfRows(t *testing.T) {
	rome, paulo := zone(t, "Europe/Rome"), zone(t, "America/Sao_Paulo")
	for _, c := range []struct {
		zone        *time.Location
		cells, want string
	}{
		{nil, "2024-03-01|2024-03-01 00:30|2024-03-01T00:30:00,25+01:00|2024-03-01 01:00:00+01|2024-02-29T22:30:00-0130",
			"2024-03-01T00:00:00Z 2024-03-01T00:30:00Z 2024-03-01T00:30:00.25+01:00 2024-03-01T01:00:00+01:00 2024-02-29T22:30:00-01:30"},
		{nil, "2021/03/01 10:00:00.000|2021/3/1 9:05|01.03.2021 10:00|2021-03-01 10:00:00 UTC|2021-03-01 10:00:00.1234567891 +02:00",
			"2021-03-01T10:00:00Z 2021-03-01T09:05:00Z 2021-03-01T10:00:00Z 2021-03-01T10:00:00Z 2021-03-01T10:00:00.123456789+02:00"},
		{nil, "15 Mar 2024|5-mar-2024 10:00|September 5, 2024, 12:30 AM", "2024-03-15T00:00:00Z 2024-03-05T10:00:00Z 2024-09-05T00:30:00Z"},
		{nil, "3/3/2024|3/15/2024 4:05:00 PM|3/4/2024 12:00 PM", "2024-03-03T00:00:00Z 2024-03-15T16:05:00Z 2024-03-04T12:00:00Z"},
		{nil, "15/03/2024|03/04/2024", "2024-03-15T00:00:00Z 2024-04-03T00:00:00Z"},
		{nil, "|NA|NaT", "- - -"},
		{nil, "1709251200000.5", `2024-03-01T00:00:00.0005Z the timestamps in column "at" are numbers`},
		{nil, "45352", "a spreadsheet's number for a day"},
		{rome, "2024-03-01|2024-02-29T23:30:00Z", "2024-03-01T00:00:00+01:00 2024-03-01T00:30:00+01:00"},
		{rome, "2024-03-31 02:30|2024-10-27 02:30|2024-10-27 03:00", "2024-03-31T03:30:00+02:00 2024-10-27T02:30:00+02:00 2024-10-27T03:00:00+01:00"},
		{paulo, "2018-11-04", "2018-11-04T01:00:00-02:00"}, // a day with no midnight

		{nil, "03/04/2024|15/03/2024", `f:2: column "at": "03/04/2024" doesn't show which of its numbers is the month`},
		{nil, "15/03/2024|03/15/2024", `f:3: column "at": "03/15/2024" has its day and month in another order`},
		{nil, "15/03/24", "a year of two digits"},
		{nil, "31 Feb 2024", "is no date"},
		{nil, "about 12.59", "is not a number"},
		{nil, "2023-02-29", "is no date"},
		{nil, "2024-03-01 24:00", "is no date"},
		{nil, "2024-03-01 13:00 PM", "is no date"},
		{nil, "2024-03-01T10:00+1", "is no date"},
		{nil, "soon", `"soon" is not a number`},
		{nil, "1e18", "no date of the years 1 to 9999"},
	} {
		if got := times(t, c.zone, strings.Split(c.cells, "|")...); !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.cells, got, c.want)
		}
	}
}

func TestDatesAgainstPackageTime(t *testing.T) {
	layouts := []string{time.RFC3339Nano, "2006/01/02 15:04:05.000000000-0700", "02.01.2006 15:04:05.999999999 Z07:00", "Jan 2, 2006 3:04:05.999999999 PM -07:00"}
	seeded.Check(t, 500, func(t *rapid.T) {
		seconds, nanos := rapid.Int64Range(-3e10, 2e11).Draw(t, "seconds"), rapid.Int64Range(0, 999_999_999).Draw(t, "nanos")
		want := time.Unix(seconds, nanos).In(time.FixedZone("", 900*rapid.IntRange(-48, 56).Draw(t, "quarters")))
		text := want.Format(rapid.SampledFrom(layouts).Draw(t, "layout"))
		got, _, err := new(valueParser).date(text)
		if err != nil || got.Format(time.RFC3339Nano) != want.Format(time.RFC3339Nano) {
			t.Fatalf("%s: %v, %v", text, got, err)
		}
		exact := expr.Int(seconds).Mul(expr.Int(1000)).Add(expr.Int(nanos).Div(expr.Int(1e6)))
		if value, _, err := new(valueParser).parse(Cell{text, Bare}, expr.RatType); err != nil || !value.Num.Equal(exact) {
			t.Fatalf("%s is %s, not %s (%v)", text, value.Num, exact, err)
		}
	})
}

func TestAnIntegerTakesWholeMilliseconds(t *testing.T) {
	r := New(t.Context(), "f", strings.NewReader("n\n1969-12-31T23:59:59.9995Z\n45352\n"), Options{})
	n := r.Want("n")
	r.ExpectDates(n)
	var got string
	for err := r.Start(); err == nil && r.Next(); {
		value, _, _ := r.Value(n, expr.IntType)
		got += value.Num.String() + " "
	}
	got += strings.Join(r.Notes(), "|")
	for _, want := range []string{"-1 45352 ", "lost their fractions of a millisecond (first on line 2)", "a spreadsheet's number for a day (first on line 3)"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", got, want)
		}
	}
}

func TestLifecyclesAndEmptyTraces(t *testing.T) {
	log := "<log><trace/><trace>"
	for _, name := range []string{"START", "complete", " ate_abort", "autoskip", "manualskip", "unknown", "In Progress", "", "start", "withdraw"} {
		log += fmt.Sprintf(`<event><string key="lifecycle:transition" value=%q/></event>`, name)
	}
	r := New(t.Context(), "f", strings.NewReader(log+"</trace><event/><trace></trace></log>"), Options{})
	lifecycles, got := r.WantLifecycles(), ""
	for err := r.Start(); err == nil && r.Next(); {
		switch {
		case r.TraceEnd:
			got += fmt.Sprintf("(empty: %t)", r.EmptyTrace)
		case !lifecycles.Skip():
			got += lifecycles.Text() + ","
		}
	}
	got += strings.Join(lifecycles.Notes(), "")
	want := "(empty: true)complete,autoskip,manualskip,unknown,In Progress,,(empty: false)(empty: true)" +
		"skipped 4 events whose lifecycle completes no activity: 2 start, 1 withdraw, 1 ate_abort"
	if got != want || r.Err() != nil {
		t.Errorf("got %s, %v\nwant %s", got, r.Err(), want)
	}
}
