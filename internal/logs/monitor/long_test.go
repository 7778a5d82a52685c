package monitor

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// longCase has a row a minute: Ask, Check and Pay in turn, each round with an id of its own and one of seven clerks.
func longCase(rows int) string {
	var b strings.Builder
	b.WriteString("case:concept:name,concept:name,timestamp,id,who\n")
	for i := range rows {
		fmt.Fprintf(&b, "c,%s,%s,%d,k%d\n", [...]string{"Ask", "Check", "Pay"}[i%3], time.Unix(60*int64(i), 0).UTC().Format(time.RFC3339), i/3, i/3%7)
	}
	return b.String()
}

// judgeLong returns the verdict on the one case of a closed log, and the most steps that were held at its end.
func judgeLong(tb testing.TB, rule, table string) (v verdict.Verdict, held int) {
	tb.Helper()
	log, err := OpenBook(tb.Context(), &source.Text{Body: rule}, "log", strings.NewReader(table), Options{Closed: true})
	if err == nil {
		err = log.Run(func(found Finding) error {
			v = found.Verdict
			return nil
		})
	}
	if err != nil {
		tb.Fatal(err)
	}
	return v, log.evaluator.Len()
}

func TestALongCaseIsForgottenAsItGoes(t *testing.T) {
	table := longCase(6000)
	for _, rule := range []string{
		`r := G ("Ask" -> F[<=1h] "Pay")`,
		`r := G ("Ask" -> !F "Refund")`,
		`r := G ("Pay" -> O[<=1000w] "Ask" && Y "Check")`,
		`r := G (O[>=2h] "Ask" || id < 50)`,
		`r := G count(Y "Ask") <= sum(id) + 1`,
		`r := G ("Ask" -> let i = id in F ("Pay" && id == i))`,
		`r := G ("Pay" -> let w = who in !O ("Refund" && who == w) && O ("Check" && who == w))`,
		`Alternate Succession[Ask, Pay] | |same who |0,5,m`,
	} {
		if v, held := judgeLong(t, rule, table); v != verdict.Holds || held > batchSize+50 {
			t.Errorf("%s: %s, with %d steps held", rule, v, held)
		}
	}
}

// The time for a row hardly grows with the length of the case, whether the values of a let recur or not.
func BenchmarkLet(b *testing.B) {
	for i, rule := range []string{
		`r := G ("Ask" -> let i = id in !Y O id == i)`,
		`r := G ("Ask" -> let i = id in G ("Pay" -> id >= i))`,
		`r := G ("Ask" -> let w = who in G ("Check" -> O who == w))`,
	} {
		for _, rows := range []int{30_000, 120_000} {
			b.Run(fmt.Sprintf("rule=%d/rows=%d", i, rows), func(b *testing.B) {
				table := longCase(rows)
				for b.Loop() {
					if v, _ := judgeLong(b, rule, table); v != verdict.Holds {
						b.Fatal(v)
					}
				}
				b.ReportMetric(float64(b.N*rows)/b.Elapsed().Seconds(), "rows/s")
			})
		}
	}
}
