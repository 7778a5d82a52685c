package hyper

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ada/ada/internal/hyper/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// checked logs what the engines do. Its deadline only ends a check that would never end.
func checked(t *testing.T, r Request) (*Result, error) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	r.Log = func(line string) { t.Log(line) }
	return r.Check(ctx)
}

// expect wants a verdict and, if the outermost block can show it, a witness: a lasso, unless want ends in "-prefix".
func expect(t *testing.T, r Request, want string) {
	t.Helper()
	result, err := checked(t, r)
	if err != nil {
		t.Fatal(err)
	}
	want, prefix := strings.CutSuffix(want, "-prefix")
	if result.Verdict.String() != want {
		t.Fatalf("%v %s, want %s", result.Verdict, result.Reason, want)
	}
	witnessed := strings.HasPrefix(result.Formula, "exists") == (result.Verdict == verdict.Holds) && result.Verdict != verdict.Unknown
	if w := result.Witness; witnessed && (w == nil || (w.Loop == nil) != prefix) {
		t.Errorf("witness: %v, with the notes %q", w != nil, result.Notes)
	}
}

func TestSharedSymbolicCases(t *testing.T) {
	for _, c := range sharedCases(t, "hyper-symbolic") {
		t.Run(c.ID, func(t *testing.T) { expect(t, c.Request, c.Verdict) })
	}
}

// Where the inner traces need foresight or there is a second alternation, the engine may pass.
func TestSymbolicEngineAloneOnSharedCases(t *testing.T) {
	cases, decided := sharedCases(t, "hyper-symbolic"), 0
	for _, c := range cases {
		p, err := c.Request.Problem()
		if err != nil {
			t.Fatal(err)
		}
		e := symbolic.New(p)
		answer, err := e.Check(t.Context(), 200_000)
		e.Close()
		if errors.Is(err, system.ErrUndecided) {
			t.Logf("%s: %v", c.ID, err)
			continue
		}
		decided++
		if err != nil || verdict.Of(answer.Holds).String() != c.Verdict {
			t.Errorf("%s: %+v, %v; want %s", c.ID, answer, err, c.Verdict)
		}
	}
	t.Logf("it decides %d of %d", decided, len(cases))
	if 10*decided < 9*len(cases) {
		t.Error("that is less than 90%")
	}
}

// BenchmarkWide checks each wide case over its own range, and over one that is a millionth of it.
func BenchmarkWide(b *testing.B) {
	ranges := []*strings.Replacer{strings.NewReplacer("1000000000", "1000", "999999999", "999", "500000000", "500"), strings.NewReplacer()}
	for _, c := range sharedCases(b, "hyper-symbolic") {
		for i := 0; i < len(ranges) && strings.HasPrefix(c.ID, "wide/"); i++ {
			r := Request{Systems: []File{{"system", []byte(ranges[i].Replace(c.Systems[0]))}}, Formula: c.Request.Formula}
			b.Run(c.ID[len("wide/"):]+[]string{"/1e3", "/1e9"}[i], func(b *testing.B) {
				for b.Loop() {
					if result, err := r.Check(b.Context()); err != nil || result.Verdict.String() != c.Verdict {
						b.Fatal(result, err)
					}
				}
			})
		}
	}
}

func TestWideAndUnboundedSystems(t *testing.T) { expectAll(t, "testdata/symbolic.txtar") }

func TestForesightAndCounterexamplesWithNoLasso(t *testing.T) {
	expectAll(t, "testdata/foresight.txtar")
}

// labelled is a request with its outcome. An outcome in slashes is an error.
type labelled struct {
	Request
	name, outcome string
}

// readArchive reads a file in which each line of the comment has systems of the file, an outcome and a formula.
func readArchive(t *testing.T, path string) (cases []labelled) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	systems := map[string]File{}
	for _, file := range archive.Files {
		systems[file.Name] = File(file)
	}
	for _, line := range regexp.MustCompile(`(?m)^([^#\s]+) +(/.*/|\S+) +(.*)$`).FindAllStringSubmatch(string(archive.Comment), -1) {
		c := labelled{Request{Formula: &source.Text{Body: line[3]}}, line[1], line[2]}
		for name := range strings.SplitSeq(line[1], ",") {
			c.Systems = append(c.Systems, systems[name])
		}
		cases = append(cases, c)
	}
	return cases
}

func expectAll(t *testing.T, path string) {
	for _, c := range readArchive(t, path) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			t.Log(c.Formula.Body)
			if c.outcome[0] != '/' {
				expect(t, c.Request, c.outcome)
			} else if _, err := checked(t, c.Request); err == nil || !regexp.MustCompile(strings.Trim(c.outcome, "/")).MatchString(err.Error()) {
				t.Errorf("error: %v, want %s", err, c.outcome)
			}
		})
	}
}
