package main

import (
	"archive/zip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/ada/ada/scripts/internal/stopwatch"
)

// published is a row of industrial.tsv. An answer that was not published is empty.
type published struct{ net, safe, stuck, relaxed, dead, markings string }

func (p published) file(ending string) string { return filepath.Join(dir, p.net+ending) }

// answer is what the benchmark reads of a result.
type answer struct {
	Verdict, Markings string
	Problems          []struct{ Kind string }
}

func (a answer) yesOrNo() string {
	return map[string]string{"holds": "yes", "violated": "no"}[a.Verdict]
}

func (a answer) dead() string {
	others := func(p struct{ Kind string }) bool { return p.Kind != "dead-transition" }
	return strconv.Itoa(len(slices.DeleteFunc(a.Problems, others)))
}

// question is a column of industrial.tsv, and how ada is asked for it.
type question struct {
	name  string
	flags func(published) []string
	want  func(published) string
	got   func(answer) string
}

func asking(property string) func(published) []string {
	return func(published) []string { return []string{"-p", property} }
}

var canGetStuck = question{
	"can get stuck", func(p published) []string { return []string{"--properties", p.file(".properties")} },
	func(p published) string { return p.stuck }, answer.yesOrNo,
}

var questions = []question{
	canGetStuck,
	{"safe", asking("safe"), func(p published) string { return p.safe }, answer.yesOrNo},
	{"relaxed sound", asking("relaxed-sound"), func(p published) string { return p.relaxed }, answer.yesOrNo},
	{"dead transitions", asking("sound"), func(p published) string { return p.dead }, answer.dead},
	{"markings", asking("true"), func(p published) string { return p.markings }, func(a answer) string { return a.Markings }},
}

// ask times a question on a net, and ends the program unless the answer is the published one.
func (q question) ask(p published) stopwatch.Timing {
	flags := q.flags(p)
	if q.name != "markings" { // they are counted to see whether a map is due
		flags = append(flags, "--no-map")
	}
	timing, output := check(append(flags, p.file(".pnml"))...)
	var a answer
	if json.Unmarshal(output, &a) != nil || a.Verdict == "unknown" || q.got(a) != q.want(p) {
		log.Fatalf("%s, %s: want %s, got %.300s", p.net, q.name, q.want(p), output)
	}
	return timing
}

// unpack puts the industrial nets into dir, and returns the answers for those that -only matches.
func unpack() (nets []published) {
	archive := stopwatch.Must(zip.OpenReader(filepath.Join(*shared, "corpus/nets/industrial.zip")))
	defer archive.Close()
	stopwatch.Must(0, os.CopyFS(dir, archive))
	file := stopwatch.Must(os.Open(filepath.Join(*shared, "corpus/nets/industrial.tsv")))
	defer file.Close()
	table, wanted := csv.NewReader(file), stopwatch.Must(regexp.Compile(*only))
	table.Comma = '\t'
	for _, row := range stopwatch.Must(table.ReadAll())[1:] {
		if wanted.MatchString(row[0]) {
			nets = append(nets, published{row[0], row[1], row[2], row[3], row[4], row[5]})
		}
	}
	return nets
}

// industrial asks each question of each net that has a published answer to it, in a process of its own.
func industrial() {
	nets := unpack()
	fmt.Println("| question | nets | in all, s | median, ms | slowest, ms | most MB | slowest net |\n|---|--:|--:|--:|--:|--:|---|")
	for _, q := range questions {
		var seconds []float64
		var total, longest, megabytes float64
		slowest := ""
		for _, p := range nets {
			if q.want(p) == "" {
				continue
			}
			timing := q.ask(p)
			seconds = append(seconds, timing.Seconds)
			total += timing.Seconds
			megabytes = max(megabytes, timing.Megabytes)
			if timing.Seconds > longest {
				longest, slowest = timing.Seconds, p.net
			}
		}
		if seconds != nil {
			slices.Sort(seconds)
			fmt.Printf("| %s | %d | %.1f | %.0f | %.0f | %.0f | %s |\n", q.name, len(seconds), total, 1000*seconds[len(seconds)/2], 1000*longest, megabytes, slowest)
		}
	}
}
